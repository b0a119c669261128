FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/rollwright \
 && /opt/rollwright/bin/pip install --no-cache-dir -c constraints.txt ".[postgres]"

FROM python:3.11-slim
RUN useradd --uid 10001 --create-home rollwright && install -d -o rollwright -m 700 /data
COPY --from=build /opt/rollwright /opt/rollwright
ENV PATH=/opt/rollwright/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    DATABASE_URL=sqlite:////data/rollwright.db
USER 10001
WORKDIR /data
VOLUME /data
ENTRYPOINT ["rollwright"]
CMD ["run"]
