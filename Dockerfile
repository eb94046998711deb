FROM python:3.13-slim-trixie AS build
COPY requirements-uvicorn.txt /source/
RUN python -m venv /opt/blackjack \
    && /opt/blackjack/bin/pip install --no-cache-dir -r /source/requirements-uvicorn.txt
COPY . /source
RUN /opt/blackjack/bin/pip install --no-cache-dir --no-deps /source

FROM python:3.13-slim-trixie
# Redis lets the image run by itself. PostgreSQL's client makes and restores backups.
RUN apt-get update \
    && apt-get install -y --no-install-recommends redis-server postgresql-client \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 1000 --create-home blackjack \
    && install -d -o blackjack -m 700 /data
COPY --from=build /opt/blackjack /opt/blackjack
ENV PATH=/opt/blackjack/bin:$PATH BLACKJACK_DATA_DIR=/data
USER blackjack
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=30s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz', timeout=10)"]
ENTRYPOINT ["blackjack"]
CMD ["serve", "--host", "0.0.0.0"]
