apiVersion: v1
kind: Service
metadata:
  name: borough
spec:
  ports:
    - {name: players, port: 7420, targetPort: players}
---
# It needs no sticky sessions. It must pass on WebSocket, and allow a connection to stay open.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: borough
spec:
  tls:
    - hosts: [from-the-public-address]
      secretName: borough-tls
  rules:
    - host: from-the-public-address
      http:
        paths:
          - path: /
            pathType: Exact
            backend:
              service: {name: borough, port: {name: players}}
          - path: /live.js
            pathType: Exact
            backend:
              service: {name: borough, port: {name: players}}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: borough
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: borough
  policyTypes: [Ingress]
  ingress:
    - ports:
        - port: players
    - ports:
        - port: nodes
      from:
        - podSelector:
            matchLabels:
              app.kubernetes.io/name: borough
