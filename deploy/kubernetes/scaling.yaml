apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: borough
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: borough}
  minReplicas: 3
  # Each node has two connections to PostgreSQL, which allows 100 unless told otherwise.
  maxReplicas: 40
  metrics:
    # Of three nodes this busy, two can take over from the third.
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 60}
  behavior:
    scaleDown:
      stabilizationWindowSeconds: 600
      policies:
        - {type: Pods, value: 1, periodSeconds: 120}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: borough
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: borough
