# Scales the workers on the unfinished jobs in PostgreSQL. Needs KEDA 2, in the namespace `keda`.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - scaling.yaml
