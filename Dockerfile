# docker build --target cpu -t paretolab .          every service and worker
# docker build --target cuda -t paretolab-cuda .    gpu workers on NVIDIA machines
FROM python:3.15-slim AS base
ENV PATH=/opt/venv/bin:$PATH PYTHONUNBUFFERED=1 PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1

FROM base AS source
WORKDIR /src
COPY pyproject.toml README.md LICENSE ./
COPY shared shared
COPY services services
RUN pip wheel --no-deps --wheel-dir /wheels .

FROM base AS runtime
# A new named volume takes its owner from the folder that it is mounted on.
RUN python -m venv /opt/venv \
    && useradd --uid 10001 --user-group --home-dir /tmp --no-create-home paretolab \
    && install -d -o paretolab -g paretolab /data /keys
COPY requirements.txt /opt/requirements.txt
# The default command needs keys, and finds them in /data: so it cannot run with its database outside a volume.
ENV PARETOLAB_DATA_DIR=/data
WORKDIR /data
EXPOSE 8000
ENTRYPOINT ["paretolab"]
CMD ["serve", "--host", "0.0.0.0"]

# PyPI's torch brings CUDA's libraries with it; the driver comes from the host.
FROM runtime AS cuda
ENV NVIDIA_DRIVER_CAPABILITIES=compute,utility
RUN pip install --only-binary :all: -c /opt/requirements.txt torch
RUN --mount=from=source,source=/wheels,target=/wheels pip install --only-binary :all: -c /opt/requirements.txt /wheels/*.whl
USER 10001:10001

FROM runtime AS cpu
RUN pip install --only-binary :all: -c /opt/requirements.txt --no-deps --index-url https://download.pytorch.org/whl/cpu torch
RUN --mount=from=source,source=/wheels,target=/wheels pip install --only-binary :all: -c /opt/requirements.txt /wheels/*.whl
USER 10001:10001
