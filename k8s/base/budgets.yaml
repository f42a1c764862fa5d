# PostgreSQL, Redis and the emulator are one pod each: a budget could only keep their node from being drained.
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: optimiser}
spec:
  maxUnavailable: 1
  selector: {matchLabels: {app: optimiser}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: metrics}
spec:
  maxUnavailable: 1
  selector: {matchLabels: {app: metrics}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: cpu-worker}
spec:
  maxUnavailable: 1
  selector: {matchLabels: {app: cpu-worker}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: gpu-worker}
spec:
  maxUnavailable: 1
  selector: {matchLabels: {app: gpu-worker}}
