# docs/hosting.md says how to use this.
FROM python:3.13-slim

WORKDIR /source
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt
COPY pyproject.toml README.md ./
COPY campaign campaign
COPY characters characters
COPY health health
COPY herbarium herbarium
COPY static static
COPY templates templates
RUN pip install --no-cache-dir --no-deps . \
    && useradd --system woundwort \
    && install -d -o woundwort -m 700 /data

USER woundwort
WORKDIR /data
ENV DATA_DIR=/data BIND=0.0.0.0 PORT=8000
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["woundwort"]
