FROM python:3.13-slim AS build
RUN python -m venv /opt/friday
WORKDIR /source
COPY pyproject.toml constraints.txt README.md ./
COPY app app
COPY migrations migrations
COPY static static
COPY templates templates
RUN /opt/friday/bin/pip install --no-cache-dir --disable-pip-version-check -c constraints.txt .

FROM python:3.13-slim
RUN useradd --uid 10001 --create-home friday && install -d -o friday -g friday /data
COPY --from=build /opt/friday /opt/friday
# Without DATABASE_URL, games are kept in SQLite under /data.
ENV PATH=/opt/friday/bin:$PATH XDG_DATA_HOME=/data FRIDAY_HOST=0.0.0.0 FRIDAY_PORT=8000 FRIDAY_IN_CONTAINER=1
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=12s --start-period=30s CMD ["python", "-c", "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['FRIDAY_PORT'])); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["friday", "serve"]
