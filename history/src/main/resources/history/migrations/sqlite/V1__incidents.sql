-- Times are milliseconds since 1970. Tables are keyed by start and id, so that a range of time is read in one sweep.
CREATE TABLE incidents (
    first_seen_ms INTEGER NOT NULL, id TEXT NOT NULL UNIQUE,
    cluster TEXT NOT NULL, cause TEXT NOT NULL, severity TEXT NOT NULL, status TEXT NOT NULL,
    duration_ms INTEGER, trigger_id TEXT, scope TEXT NOT NULL,
    last_seen_ms INTEGER NOT NULL, closed_ms INTEGER, close_reason TEXT, superseded_by TEXT,
    revision INTEGER NOT NULL, origin TEXT NOT NULL, occurrences INTEGER NOT NULL,
    nodes_total INTEGER NOT NULL, nodes TEXT NOT NULL,
    PRIMARY KEY (first_seen_ms, id)
) WITHOUT ROWID;
CREATE INDEX incidents_by_cause ON incidents (cause, first_seen_ms, id);
CREATE INDEX incidents_by_cluster ON incidents (cluster, first_seen_ms, id);
CREATE INDEX incidents_by_trigger ON incidents (trigger_id, first_seen_ms, id) WHERE trigger_id IS NOT NULL;
CREATE INDEX incidents_open ON incidents (status, first_seen_ms, id) WHERE status = 'open';
CREATE INDEX incidents_superseded ON incidents (first_seen_ms, id) WHERE status = 'superseded';
CREATE INDEX incidents_info ON incidents (first_seen_ms, id) WHERE severity = 'info';

CREATE TABLE incident_documents (
    number INTEGER PRIMARY KEY, first_seen_ms INTEGER NOT NULL, incident_id TEXT NOT NULL,
    search_text TEXT NOT NULL, document TEXT NOT NULL,
    UNIQUE (first_seen_ms, incident_id),
    FOREIGN KEY (first_seen_ms, incident_id) REFERENCES incidents ON DELETE CASCADE
);
CREATE VIRTUAL TABLE incident_search USING fts5 (
    search_text, content = incident_documents, content_rowid = number,
    tokenize = 'trigram case_sensitive 1', detail = none, columnsize = 0
);

CREATE TABLE incident_nodes (
    first_seen_ms INTEGER NOT NULL, incident_id TEXT NOT NULL, node TEXT NOT NULL,
    PRIMARY KEY (first_seen_ms, incident_id, node),
    FOREIGN KEY (first_seen_ms, incident_id) REFERENCES incidents ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX incident_nodes_by_name ON incident_nodes (node, first_seen_ms, incident_id);

CREATE TABLE incident_namespaces (
    first_seen_ms INTEGER NOT NULL, incident_id TEXT NOT NULL, namespace TEXT NOT NULL,
    PRIMARY KEY (first_seen_ms, incident_id, namespace),
    FOREIGN KEY (first_seen_ms, incident_id) REFERENCES incidents ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX incident_namespaces_by_name ON incident_namespaces (namespace, first_seen_ms, incident_id);

CREATE TABLE incident_changes (number INTEGER PRIMARY KEY AUTOINCREMENT, incident_id TEXT NOT NULL);

CREATE TABLE topic_positions (
    topic_id TEXT NOT NULL, partition_number INTEGER NOT NULL, next_offset INTEGER NOT NULL,
    PRIMARY KEY (topic_id, partition_number)
);

CREATE TABLE rejected_records (
    topic_id TEXT NOT NULL, partition_number INTEGER NOT NULL, record_offset INTEGER NOT NULL, reason TEXT NOT NULL,
    PRIMARY KEY (topic_id, partition_number, record_offset)
);

CREATE VIEW incident_summaries AS
SELECT i.id, i.cluster, i.cause, json_extract(d.document, '$.title') AS title, i.severity, i.status,
       strftime('%Y-%m-%dT%H:%M:%fZ', i.first_seen_ms / 1000.0, 'unixepoch') AS first_seen,
       strftime('%Y-%m-%dT%H:%M:%fZ', i.last_seen_ms / 1000.0, 'unixepoch') AS last_seen,
       strftime('%Y-%m-%dT%H:%M:%fZ', i.closed_ms / 1000.0, 'unixepoch') AS closed,
       i.close_reason, i.duration_ms / 1000 AS duration_seconds, i.trigger_id, i.nodes_total
FROM incidents i JOIN incident_documents d ON d.first_seen_ms = i.first_seen_ms AND d.incident_id = i.id
WHERE i.status != 'superseded';

CREATE VIEW incident_evidence AS
SELECT i.id AS incident_id, json_extract(e.value, '$.time') AS time, json_extract(e.value, '$.node') AS node,
       json_extract(e.value, '$.namespace') AS namespace, json_extract(e.value, '$.pod') AS pod,
       json_extract(e.value, '$.rule') AS rule, json_extract(e.value, '$.text') AS text
FROM incidents i JOIN incident_documents d ON d.first_seen_ms = i.first_seen_ms AND d.incident_id = i.id,
     json_each(d.document, '$.evidence') e;

CREATE VIEW incidents_per_day AS
SELECT date(first_seen_ms / 1000.0, 'unixepoch') AS day, cluster, cause, severity, count(*) AS incidents
FROM incidents WHERE status != 'superseded' GROUP BY 1, 2, 3, 4;

CREATE TRIGGER incident_search_removal AFTER DELETE ON incident_documents BEGIN
    INSERT INTO incident_search (incident_search, rowid, search_text) VALUES ('delete', old.number, old.search_text);
END;
