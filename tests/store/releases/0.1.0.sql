-- A database as release 0.1.0 wrote it. Never edit this file: every later release must open it.
BEGIN TRANSACTION;
CREATE TABLE blobs (
	sha256 TEXT NOT NULL,
	content TEXT NOT NULL,
	CONSTRAINT pk_blobs PRIMARY KEY (sha256)
);
INSERT INTO "blobs" VALUES('bb189ab431384702f8e5629ed0d0c66e7d65e7734b4f0d74974c1b7d4d59a93e','{"options":{"offline":true},"key_names":[],"urls":{},"libraries":[]}');
INSERT INTO "blobs" VALUES('b2ce4067dff1c252622f204bf5ee1534c61802955ccef000784672717007f802','{"text":"The Orlen Line ferry carries 40 cars. It sails three times a day.","title":"Timetable","url":null,"date":null,"id":null,"service":null,"snippet_only":false,"rating":null}');
CREATE TABLE decisions (
	run_id TEXT NOT NULL,
	kind TEXT NOT NULL,
	target TEXT NOT NULL,
	decision TEXT NOT NULL,
	decided_at DATETIME NOT NULL,
	CONSTRAINT pk_decisions PRIMARY KEY (run_id, kind, target),
	CONSTRAINT fk_decisions_run_id FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE CASCADE
);
INSERT INTO "decisions" VALUES('9edfdd0640c4','correction','cdbfd9286','rejected','2026-12-25 08:11:36.786838');
INSERT INTO "decisions" VALUES('9edfdd0640c4','waiver','c87b74540','{"sentence":"The harbour opened in 1911.","name":"Ida Brenn","reason":"It is on the plaque."}','2026-12-25 08:11:36.789472');
CREATE TABLE events (
	run_id TEXT NOT NULL,
	number INTEGER NOT NULL,
	event TEXT NOT NULL,
	CONSTRAINT pk_events PRIMARY KEY (run_id, number),
	CONSTRAINT fk_events_run_id FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE CASCADE
);
INSERT INTO "events" VALUES('9edfdd0640c4',1,'{"number":1,"kind":"claim","message":"The Orlen Line ferry carries 40 cars.","claim":{"id":"cdbfd9286","text":"The Orlen Line ferry carries 40 cars.","span":[0,37],"kind":"statistic","importance":5,"pillar":false,"verdict":"verified","confidence":0.99,"tier":"insufficient","reason":"The source says the same.","correction":null,"edits":[],"claim_type":"factual_event","entities":[{"text":"Orlen Line","type":"FAC","span":[4,14],"context_match":null,"wikidata_id":null}],"dates":[],"change":null,"argument":null,"evidence":[{"source":"s99722afdff","quote":"The Orlen Line ferry carries 40 cars.","stance":"supports"}],"truth":99,"skipped":false,"waiver":null},"done":1,"total":2}');
CREATE TABLE journal (
	run_id TEXT NOT NULL,
	"key" TEXT NOT NULL,
	sha256 TEXT NOT NULL,
	received_at DATETIME NOT NULL,
	shared BOOLEAN NOT NULL,
	CONSTRAINT pk_journal PRIMARY KEY (run_id, "key"),
	CONSTRAINT fk_journal_run_id FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE CASCADE,
	CONSTRAINT fk_journal_sha256 FOREIGN KEY(sha256) REFERENCES blobs (sha256)
);
INSERT INTO "journal" VALUES('9edfdd0640c4','circumstances','bb189ab431384702f8e5629ed0d0c66e7d65e7734b4f0d74974c1b7d4d59a93e','2026-12-25 08:11:35.241634',1);
CREATE TABLE mentions (
	run_id TEXT NOT NULL,
	name TEXT NOT NULL,
	CONSTRAINT pk_mentions PRIMARY KEY (run_id, name),
	CONSTRAINT fk_mentions_run_id FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE CASCADE
);
INSERT INTO "mentions" VALUES('9edfdd0640c4','orlen line');
CREATE TABLE pages (
	run_id TEXT NOT NULL,
	source_id TEXT NOT NULL,
	sha256 TEXT NOT NULL,
	listed BOOLEAN NOT NULL,
	CONSTRAINT pk_pages PRIMARY KEY (run_id, source_id),
	CONSTRAINT fk_pages_run_id FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE CASCADE,
	CONSTRAINT fk_pages_sha256 FOREIGN KEY(sha256) REFERENCES blobs (sha256)
);
INSERT INTO "pages" VALUES('9edfdd0640c4','s99722afdff','b2ce4067dff1c252622f204bf5ee1534c61802955ccef000784672717007f802',1);
CREATE TABLE rates (
	service TEXT NOT NULL,
	recent_calls JSON NOT NULL,
	held_until DOUBLE NOT NULL,
	CONSTRAINT pk_rates PRIMARY KEY (service)
);
CREATE TABLE records (
	run_id TEXT NOT NULL,
	search_text TEXT NOT NULL,
	request TEXT NOT NULL,
	report TEXT,
	CONSTRAINT pk_records PRIMARY KEY (run_id),
	CONSTRAINT fk_records_run_id FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE CASCADE
);
INSERT INTO "records" VALUES('9edfdd0640c4','9edfdd0640c4 the orlen line ferry carries 40 cars. the harbour opened in 1911.','{"case":{"id":null,"command":"check","text":"The Orlen Line ferry carries 40 cars. The harbour opened in 1911.","file":null,"url":null,"title":null,"date":null,"language":null,"evidence":[{"text":"The Orlen Line ferry carries 40 cars. It sails three times a day.","title":"Timetable","url":null,"date":null,"id":null,"service":null,"snippet_only":false,"rating":null}],"probabilities":{}},"options":{"offline":true},"document":null,"warnings":[]}','{"schema_version":1,"id":"9edfdd0640c4","run_id":"9edfdd0640c4","command":"check","verdict":"fail","confidence":0.8,"summary":"Not ready to publish: 1 unverifiable claim. 1 of 2 claims verified.","truth":null,"arithmetic":null,"decided_by":"rules","coverage":{"verified":1,"inaccurate":0,"false":0,"disputed":0,"unverifiable":1,"not_checked":0,"opinion":0,"skipped":0,"waived":0},"checked_at":"2026-12-25T08:10:58.489950Z","versions":{"factaudit":"0.1.0","models":{"stance":"MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli@6f5cf0a2b59c","ranking":"cross-encoder/ms-marco-MiniLM-L6-v2@233902d25c44","parser_en":"en_core_web_md@3.8.0"},"prompts":{}},"document":{"title":null,"text":"The Orlen Line ferry carries 40 cars. The harbour opened in 1911.","date":null,"language":"en","url":null,"path":null,"format":"markdown","anchors":[]},"claims":[{"id":"cdbfd9286","text":"The Orlen Line ferry carries 40 cars.","span":[0,37],"kind":"statistic","importance":5,"pillar":false,"verdict":"verified","confidence":0.99,"tier":"insufficient","reason":"The source says the same.","correction":null,"edits":[],"claim_type":"factual_event","entities":[{"text":"Orlen Line","type":"FAC","span":[4,14],"context_match":null,"wikidata_id":null}],"dates":[],"change":null,"argument":null,"evidence":[{"source":"s99722afdff","quote":"The Orlen Line ferry carries 40 cars.","stance":"supports"}],"truth":99,"skipped":false,"waiver":null},{"id":"c87b74540","text":"The harbour opened in 1911.","span":[38,65],"kind":"event","importance":4,"pillar":false,"verdict":"unverifiable","confidence":0.8,"tier":"insufficient","reason":"Nothing in the evidence speaks of it.","correction":null,"edits":[],"claim_type":"factual_event","entities":[],"dates":[{"text":"1911","resolved":"1911"}],"change":null,"argument":null,"evidence":[],"truth":50,"skipped":false,"waiver":null}],"sources":[{"id":"s99722afdff","url":null,"title":"Timetable","date":null,"sha256":"71f47687a5eb31f7aeb4461ef9abb08022f530cf95412fbf439ab42390d20c11","credibility":0.8,"credibility_reason":"You supplied it.","primary":false,"origin":"o0ad9e63b","name":null,"service":null,"snippet_only":false,"rating":null}],"findings":[],"links":[],"citations":[],"quotes":[],"conflicts":[],"scopes":[],"omission":null,"factors":{},"scores":{"combined_veracity":null,"overall_assessment":null,"consistency":1.0,"quality":10.0},"panel":null,"gaps":[],"references":[{"id":"1","citation":"Timetable.","url":null}],"usage":{"stages":{"intake":{"calls":0,"cached":0,"input_tokens":0,"output_tokens":0,"dollars":0.0,"seconds":0.026},"links":{"calls":0,"cached":0,"input_tokens":0,"output_tokens":0,"dollars":0.0,"seconds":0.019},"understand":{"calls":0,"cached":0,"input_tokens":0,"output_tokens":0,"dollars":0.0,"seconds":25.278},"consistency":{"calls":0,"cached":0,"input_tokens":0,"output_tokens":0,"dollars":0.0,"seconds":0.935},"judge":{"calls":0,"cached":0,"input_tokens":0,"output_tokens":0,"dollars":0.0,"seconds":6.64},"conflicts":{"calls":0,"cached":0,"input_tokens":0,"output_tokens":0,"dollars":0.0,"seconds":0.0},"sourcing":{"calls":0,"cached":0,"input_tokens":0,"output_tokens":0,"dollars":0.0,"seconds":0.277},"quality":{"calls":0,"cached":0,"input_tokens":0,"output_tokens":0,"dollars":0.0,"seconds":1.517}},"searches":0,"pages":0,"llm_calls":0,"dollars":0.0,"seconds":36.809,"services":[]},"warnings":[]}');
CREATE TABLE runs (
	id TEXT NOT NULL,
	command TEXT NOT NULL,
	status TEXT NOT NULL,
	title TEXT NOT NULL,
	created_at DATETIME NOT NULL,
	started_at DATETIME,
	finished_at DATETIME,
	verdict TEXT,
	confidence DOUBLE,
	truth INTEGER,
	quality DOUBLE,
	claims INTEGER NOT NULL,
	flagged INTEGER NOT NULL,
	dollars DOUBLE NOT NULL,
	seconds DOUBLE,
	error TEXT,
	idempotency_key TEXT,
	worker TEXT,
	crashes INTEGER NOT NULL,
	CONSTRAINT pk_runs PRIMARY KEY (id),
	CONSTRAINT uq_runs_idempotency_key UNIQUE (idempotency_key)
);
INSERT INTO "runs" VALUES('9edfdd0640c4','check','done','The Orlen Line ferry carries 40 cars. The harbour opened in 1911.','2026-12-25 08:10:59.758704','2026-12-25 08:10:59.758704','2026-12-25 08:11:36.577371','fail',0.8,NULL,10.0,2,0,0.0,36.809,NULL,NULL,NULL,0);
CREATE TABLE schema_revision (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT schema_revision_pkc PRIMARY KEY (version_num)
);
INSERT INTO "schema_revision" VALUES('0001');
CREATE TABLE workers (
	id TEXT NOT NULL,
	alive_until DOUBLE NOT NULL,
	CONSTRAINT pk_workers PRIMARY KEY (id)
);
CREATE INDEX ix_runs_created_at ON runs (created_at);
CREATE INDEX ix_runs_status ON runs (status);
CREATE INDEX ix_pages_sha256 ON pages (sha256);
CREATE INDEX ix_journal_key ON journal ("key");
CREATE INDEX ix_journal_sha256 ON journal (sha256);
CREATE INDEX ix_mentions_name ON mentions (name);
COMMIT;
