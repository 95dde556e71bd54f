# Borough on three or more nodes. See docs/cluster.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: borough
labels:
  - pairs:
      app.kubernetes.io/name: borough
    includeSelectors: true
resources:
  - namespace.yaml
  - deployment.yaml
  - scaling.yaml
  - network.yaml

# Change these three: the image that you have built and pushed, your address, and the file
# database-url, which you write beside this one and which Git ignores.
images:
  - name: borough
    newName: registry.example.org/borough
    newTag: latest
configMapGenerator:
  - name: borough
    literals:
      - BOROUGH_PUBLIC_ADDRESS=city.example.org:443
secretGenerator:
  - name: borough-database
    files:
      - url=database-url

# The ingress takes its host from the public address.
replacements:
  - source:
      kind: ConfigMap
      name: borough
      fieldPath: data.BOROUGH_PUBLIC_ADDRESS
      options: {delimiter: ":", index: 0}
    targets:
      - select: {kind: Ingress}
        fieldPaths: [spec.rules.0.host, spec.tls.0.hosts.0]
