# Redis would be the wrong thing to count: it may hold a job twice or not at all, and never one that is running.
# A campaign's suggestions are computed one at a time, so its jobs count once, however many wait.
apiVersion: keda.sh/v1alpha1
kind: TriggerAuthentication
metadata: {name: database, namespace: paretolab}
spec:
  secretTargetRef:
    - {parameter: connection, name: paretolab-urls, key: PARETOLAB_DATABASE_URL}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: cpu-worker, namespace: paretolab}
spec:
  scaleTargetRef: {name: cpu-worker}
  minReplicaCount: 1
  maxReplicaCount: 10
  triggers:
    - type: postgresql
      authenticationRef: {name: database}
      metadata:
        query: SELECT count(DISTINCT campaign_id) FROM jobs WHERE state IN ('queued', 'running') AND queue = 'cpu'
        targetQueryValue: "4"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: gpu-worker, namespace: paretolab}
spec:
  scaleTargetRef: {name: gpu-worker}
  minReplicaCount: 1
  maxReplicaCount: 8
  triggers:
    - type: postgresql
      authenticationRef: {name: database}
      metadata:
        query: SELECT count(DISTINCT campaign_id) FROM jobs WHERE state IN ('queued', 'running') AND queue = 'gpu'
        targetQueryValue: "2"
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: postgres-from-keda, namespace: paretolab}
spec:
  podSelector: {matchLabels: {app: postgres}}
  policyTypes: [Ingress]
  ingress:
    - from: [{namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: keda}}}]
      ports: [{port: 5432}]
