# Merged into the three HTTP services.
apiVersion: apps/v1
kind: Deployment
metadata: {name: every-service}
spec:
  template:
    spec:
      containers:
        - name: main
          env:
            - {name: PARETOLAB_KEYS_FILE, value: /keys/keys.json}
          ports:
            - {name: http, containerPort: 8000}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 5
            timeoutSeconds: 5
          lifecycle:
            # Requests keep arriving until the Ingress has heard that the pod is going.
            preStop: {sleep: {seconds: 5}}
          volumeMounts:
            # The folder: with a subPath, a change to the Secret would never arrive.
            - {name: keys, mountPath: /keys, readOnly: true}
      volumes:
        - {name: keys, secret: {secretName: paretolab-keys}}
