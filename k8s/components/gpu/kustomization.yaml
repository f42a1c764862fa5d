# Gives each gpu worker one NVIDIA GPU. Needs NVIDIA's device plugin.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - patch: |
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: gpu-worker}
      spec:
        # The old pod goes first: there may be no spare GPU for the new one.
        strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 1}}
        template:
          spec:
            tolerations:
              - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
            containers:
              - name: main
                image: paretolab-cuda
                resources:
                  requests: {memory: 4Gi}
                  limits: {nvidia.com/gpu: 1}
