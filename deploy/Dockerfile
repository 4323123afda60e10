# From the checkout's top folder: docker build -f deploy/Dockerfile -t custode .
FROM python:3.13-slim AS build
COPY . /source
RUN sh /source/deploy/install

FROM python:3.13-slim
RUN useradd --system --uid 900 --user-group --home-dir /var/lib/custode custode \
    && install -d -o custode -g custode -m 700 /var/lib/custode /var/backups/custode
COPY --from=build /opt/custode /opt/custode
ENV PATH=/opt/custode/bin:$PATH CUSTODE_DATA=/var/lib/custode CUSTODE_LOG_FORMAT=json
USER 900:900
VOLUME /var/lib/custode
EXPOSE 8000
# The first start after an upgrade may rebuild the search.
HEALTHCHECK --timeout=10s --start-period=10m CMD ["python", "-c", "import http.client; c = http.client.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/healthz'); exit(c.getresponse().status != 200)"]
CMD ["custode", "serve", "--host", "0.0.0.0", "--workers", "2", "--json"]
