# Not tested: no Docker was at hand when this was written. docs/deployment.md says how it is meant to be used.
FROM python:3.12-slim

COPY . /source
RUN pip install --no-cache-dir "/source[qdrant,sentry]" \
    && python -m spacy download en_core_web_md --no-cache-dir \
    && useradd --create-home --uid 1000 factaudit \
    && install -d -o factaudit /data /models

USER factaudit
WORKDIR /data
ENV FACTAUDIT_HOME=/data FACTAUDIT_MODEL_CACHE=/models
VOLUME ["/data", "/models"]
EXPOSE 8000

ENTRYPOINT ["factaudit"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8000"]
