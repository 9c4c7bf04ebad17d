-- Times are milliseconds since 1970. Names sort by their bytes, as in SQLite, so that both give the same pages.
CREATE TABLE incidents (
    first_seen_ms bigint NOT NULL, id text COLLATE "C" NOT NULL UNIQUE,
    cluster text COLLATE "C" NOT NULL, cause text COLLATE "C" NOT NULL, severity text NOT NULL, status text NOT NULL,
    duration_ms bigint, trigger_id text COLLATE "C", scope text NOT NULL,
    last_seen_ms bigint NOT NULL, closed_ms bigint, close_reason text, superseded_by text COLLATE "C",
    revision bigint NOT NULL, origin text NOT NULL, occurrences bigint NOT NULL,
    nodes_total integer NOT NULL, nodes text NOT NULL,
    PRIMARY KEY (first_seen_ms, id)
);
CREATE INDEX incidents_by_cause ON incidents (cause, first_seen_ms, id);
CREATE INDEX incidents_by_cluster ON incidents (cluster, first_seen_ms, id);
CREATE INDEX incidents_by_trigger ON incidents (trigger_id, first_seen_ms, id) WHERE trigger_id IS NOT NULL;
CREATE INDEX incidents_open ON incidents (first_seen_ms, id) WHERE status = 'open';
CREATE INDEX incidents_superseded ON incidents (first_seen_ms, id) WHERE status = 'superseded';
CREATE INDEX incidents_info ON incidents (first_seen_ms, id) WHERE severity = 'info';

CREATE TABLE incident_documents (
    first_seen_ms bigint NOT NULL, incident_id text COLLATE "C" NOT NULL,
    search_text text NOT NULL, document text NOT NULL,
    PRIMARY KEY (first_seen_ms, incident_id),
    FOREIGN KEY (first_seen_ms, incident_id) REFERENCES incidents ON DELETE CASCADE
);

DO $$
BEGIN
    CREATE EXTENSION IF NOT EXISTS pg_trgm;
    CREATE INDEX incident_search ON incident_documents USING gin (search_text gin_trgm_ops);
EXCEPTION WHEN insufficient_privilege OR feature_not_supported OR undefined_file OR undefined_object THEN
    RAISE WARNING 'pg_trgm cannot be used, so searches for rare text will read every incident';
END
$$;

CREATE TABLE incident_nodes (
    first_seen_ms bigint NOT NULL, incident_id text COLLATE "C" NOT NULL, node text COLLATE "C" NOT NULL,
    PRIMARY KEY (first_seen_ms, incident_id, node),
    FOREIGN KEY (first_seen_ms, incident_id) REFERENCES incidents ON DELETE CASCADE
);
CREATE INDEX incident_nodes_by_name ON incident_nodes (node, first_seen_ms, incident_id);

CREATE TABLE incident_namespaces (
    first_seen_ms bigint NOT NULL, incident_id text COLLATE "C" NOT NULL, namespace text COLLATE "C" NOT NULL,
    PRIMARY KEY (first_seen_ms, incident_id, namespace),
    FOREIGN KEY (first_seen_ms, incident_id) REFERENCES incidents ON DELETE CASCADE
);
CREATE INDEX incident_namespaces_by_name ON incident_namespaces (namespace, first_seen_ms, incident_id);

CREATE TABLE incident_changes (number bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, incident_id text NOT NULL);

CREATE TABLE topic_positions (
    topic_id text NOT NULL, partition_number integer NOT NULL, next_offset bigint NOT NULL,
    PRIMARY KEY (topic_id, partition_number)
);

CREATE TABLE rejected_records (
    topic_id text NOT NULL, partition_number integer NOT NULL, record_offset bigint NOT NULL, reason text NOT NULL,
    PRIMARY KEY (topic_id, partition_number, record_offset)
);

CREATE VIEW incident_summaries AS
SELECT i.id, i.cluster, i.cause, d.document::jsonb ->> 'title' AS title, i.severity, i.status,
       to_timestamp(i.first_seen_ms / 1000.0) AS first_seen,
       to_timestamp(i.last_seen_ms / 1000.0) AS last_seen,
       to_timestamp(i.closed_ms / 1000.0) AS closed,
       i.close_reason, i.duration_ms / 1000 AS duration_seconds, i.trigger_id, i.nodes_total
FROM incidents i LEFT JOIN incident_documents d ON d.first_seen_ms = i.first_seen_ms AND d.incident_id = i.id
WHERE i.status != 'superseded';

CREATE VIEW incident_evidence AS
SELECT i.id AS incident_id, (e ->> 'time')::timestamptz AS time, e ->> 'node' AS node,
       e ->> 'namespace' AS namespace, e ->> 'pod' AS pod, e ->> 'rule' AS rule, e ->> 'text' AS text
FROM incidents i JOIN incident_documents d ON d.first_seen_ms = i.first_seen_ms AND d.incident_id = i.id,
     jsonb_array_elements(d.document::jsonb -> 'evidence') e;

CREATE VIEW incidents_per_day AS
SELECT (to_timestamp(first_seen_ms / 1000.0) AT TIME ZONE 'UTC')::date AS day, cluster, cause, severity,
       count(*) AS incidents
FROM incidents WHERE status != 'superseded' GROUP BY 1, 2, 3, 4;
