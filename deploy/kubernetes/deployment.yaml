apiVersion: apps/v1
kind: Deployment
metadata:
  name: borough
spec:
  # The autoscaler sets the count. A new node is ready before an old one hands over its cities.
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  minReadySeconds: 5
  template:
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # 5 s for the ingress to send no more players, 45 s to hand over, and the rest to save.
      terminationGracePeriodSeconds: 75
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: borough
      containers:
        - name: borough
          image: borough
          args: [serve]
          envFrom:
            - configMapRef: {name: borough}
          env:
            - name: BOROUGH_DATABASE
              valueFrom:
                secretKeyRef: {name: borough-database, key: url}
            - {name: BOROUGH_LISTEN, value: "0.0.0.0:7420"}
            - {name: BOROUGH_NODE_LISTEN, value: "0.0.0.0:7421"}
            - {name: BOROUGH_BEHIND_PROXY, value: "true"}
            - {name: BOROUGH_PUBLIC_METRICS, value: "true"}  # The ingress does not pass them on.
            - {name: BOROUGH_LOG_FORMAT, value: json}
          ports:
            - {name: players, containerPort: 7420}
            - {name: nodes, containerPort: 7421}
          # A node without its database is not ready, but starting it again would not help.
          startupProbe:
            httpGet: {path: /healthz, port: players}
            periodSeconds: 2
            failureThreshold: 150
          livenessProbe:
            httpGet: {path: /healthz, port: players}
            periodSeconds: 10
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: players}
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 2
          lifecycle:
            preStop:
              sleep: {seconds: 5}
          # No CPU limit: a throttled node would be late with every city's frames.
          resources:
            requests: {cpu: "2", memory: 2Gi}
            limits: {memory: 4Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - {name: links, mountPath: /data}
            - {name: database-ca, mountPath: /database, readOnly: true}
      volumes:
        - name: links
          emptyDir: {medium: Memory, sizeLimit: 1Mi}
        - name: database-ca
          configMap: {name: database-ca, optional: true}
