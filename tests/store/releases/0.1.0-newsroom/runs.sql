-- runs.sqlite as release 0.1.0 wrote it, with the queue's tables. Never edit this folder.
BEGIN TRANSACTION;
CREATE TABLE application_versions (
    version_id TEXT NOT NULL PRIMARY KEY,
    version_name TEXT NOT NULL UNIQUE,
    version_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
, "application_name" TEXT DEFAULT NULL);
CREATE TABLE blobs (
	sha256 TEXT NOT NULL, 
	content TEXT NOT NULL, 
	CONSTRAINT pk_blobs PRIMARY KEY (sha256)
);
INSERT INTO "blobs" VALUES('8714c0e0f5604640d1eef2b11245e7f662d5254cd82024e96acc58f67502dd4b','{"options":{"evidence":["/tmp/newsroom/notes"],"offline":true,"waivers":[{"sentence":"The mayor bought a yacht in May, and she sold her house in June.","name":"Ada Brack","reason":"I saw the papers."},{"sentence":"The harbour opened in 1911³ with two berths.","name":"Ada Brack","reason":"I saw the papers."},{"sentence":"2020 | 41,000","name":"Ada Brack","reason":"I saw the papers."}]},"key_names":[],"urls":{},"libraries":[{"size":1,"searches":{"fadb78ab10757745":["sb9e19e95d6"],"5be064097332b72b":["sb9e19e95d6"],"b3985ad6c8ad95e8":["sb9e19e95d6"],"b6ab9ef6000fcbd6":["sb9e19e95d6"],"0727d7a2e5121311":["sb9e19e95d6"],"da5b47ecab073609":["sb9e19e95d6"],"5975fba6616a8e16":["sb9e19e95d6"],"3e428857a5041f09":["sb9e19e95d6"],"c256158d9164cd93":["sb9e19e95d6"],"396c30588246ea7a":["sb9e19e95d6"],"983d0697f8bce2e7":["sb9e19e95d6"],"56a75848411b2f54":["sb9e19e95d6"]},"urls":{}}]}');
INSERT INTO "blobs" VALUES('655f2137bfe58de1e50921d1c2d5d6fab30ff11a6c828494e0db6fda03471449','{"text":"Harbour report\n\nThe Orlen Line ferry carries 40 cars. It sails three times a day.\n\n\"We will not raise the fares,\" said harbour master Nils Aker.","title":"Harbour report","url":null,"date":null,"id":"notes/harbour.md","service":null,"snippet_only":false,"rating":null}');
INSERT INTO "blobs" VALUES('21b39b75f37f61074a5c9235b608e6c5ed4abf3eacfbf9d7c5aa2ea2b5866de5','{"options":{"libraries":["harbour"],"offline":true,"waivers":[{"sentence":"The mayor bought a yacht in May, and she sold her house in June.","name":"Ada Brack","reason":"I saw the papers."},{"sentence":"The harbour opened in 1911³ with two berths.","name":"Ada Brack","reason":"I saw the papers."},{"sentence":"2020 | 41,000","name":"Ada Brack","reason":"I saw the papers."}]},"key_names":[],"urls":{},"libraries":[{"size":1,"searches":{"1c2ac45fa4fab30c":["s366b0d1466"],"daa2dd026f377d37":["s366b0d1466"],"b70aebadf571b924":["s366b0d1466"]},"urls":{}}]}');
INSERT INTO "blobs" VALUES('e51b09ed51f1638092cb67a8709ba3ace745b4af706722db5f1e5dd9846a8608','{"text":"Harbour report\n\nThe Orlen Line ferry carries 40 cars. It sails three times a day.\n\n\"We will not raise the fares,\" said harbour master Nils Aker.","title":"Harbour report","url":null,"date":null,"id":"/tmp/newsroom/notes/harbour.md","service":null,"snippet_only":false,"rating":null}');
INSERT INTO "blobs" VALUES('7819e30e7508ae7d2f39491eed3280daa46134706d93df78997bcd150dfed718','{"options":{"evidence":["/tmp/newsroom/notes"],"offline":true,"waivers":[{"sentence":"The mayor bought a yacht in May, and she sold her house in June.","name":"Ada Brack","reason":"I saw the papers."},{"sentence":"The harbour opened in 1911³ with two berths.","name":"Ada Brack","reason":"I saw the papers."},{"sentence":"2020 | 41,000","name":"Ada Brack","reason":"I saw the papers."}]},"key_names":[],"urls":{},"libraries":[{"size":1,"searches":{"1c2ac45fa4fab30c":["sb9e19e95d6"]},"urls":{}}]}');
INSERT INTO "blobs" VALUES('8f05677fd10b6d8ddfb6e070b3f023a04cc2247ce1be77ba3b5fac81b0aae2c8','{"options":{"offline":true,"waivers":[{"sentence":"The mayor bought a yacht in May, and she sold her house in June.","name":"Ada Brack","reason":"I saw the papers."},{"sentence":"The harbour opened in 1911³ with two berths.","name":"Ada Brack","reason":"I saw the papers."},{"sentence":"2020 | 41,000","name":"Ada Brack","reason":"I saw the papers."}]},"key_names":[],"urls":{},"libraries":[]}');
INSERT INTO "blobs" VALUES('f5568a776c153acb4ca5fa07602cf57e2551c72dfd2941cb1303293980a50824','{"status":"dead","reason":"The site answered with status 404.","page":null,"failed":false}');
INSERT INTO "blobs" VALUES('aa1cefd6589bc0ea5df473a7c87175531eae28baefabb002401b5b44e8778f76','{"text":"","url":""}');
INSERT INTO "blobs" VALUES('e6d62deb1c305d86a3c53a0c0a8e529f14bb86a2abb685a4e9486772c7860320','{"status":"ok","reason":"","page":{"text":"The night boat leaves Orlen at 11 pm. It takes nine hours to reach the mainland, and has cabins for eighty people.","title":"Timetable","url":"http://127.0.0.1:42303/timetable","date":null,"id":null,"service":"link","snippet_only":false,"rating":null},"failed":false}');
INSERT INTO "blobs" VALUES('8febd56725e70d2f755cc49b33a8ed1ae648fd8ed5ffeab4e33ba8b59d89b76e','{"options":{"allow_private":true,"offline":true,"waivers":[{"sentence":"The mayor bought a yacht in May, and she sold her house in June.","name":"Ada Brack","reason":"I saw the papers."},{"sentence":"The harbour opened in 1911³ with two berths.","name":"Ada Brack","reason":"I saw the papers."},{"sentence":"2020 | 41,000","name":"Ada Brack","reason":"I saw the papers."}]},"key_names":[],"urls":{},"libraries":[]}');
INSERT INTO "blobs" VALUES('2149fa6c6506225eb495304e0c0b79938af14cf5127548af5278dc71bb1f0e59','{"text":"The night boat leaves Orlen at 11 pm. It takes nine hours to reach the mainland, and has cabins for eighty people.","title":"Timetable","url":"http://127.0.0.1:42303/timetable","date":null,"id":null,"service":"link","snippet_only":false,"rating":null}');
CREATE TABLE dbos_migrations (version INTEGER NOT NULL PRIMARY KEY);
INSERT INTO "dbos_migrations" VALUES(142);
CREATE TABLE decisions (
	run_id TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	target TEXT NOT NULL, 
	decision TEXT NOT NULL, 
	decided_at DATETIME NOT NULL, 
	CONSTRAINT pk_decisions PRIMARY KEY (run_id, kind, target), 
	CONSTRAINT fk_decisions_run_id FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE CASCADE
);
INSERT INTO "decisions" VALUES('31d3c604f870','correction','cee4dc03f','accepted','2026-12-26 09:13:57.260748');
INSERT INTO "decisions" VALUES('31d3c604f870','correction','finding-0','accepted','2026-12-26 09:13:57.262536');
INSERT INTO "decisions" VALUES('31d3c604f870','waiver','c5c14d6ec','{"sentence":"The lighthouse is 31 metres tall, but the pier is only 90 metres long.","name":"Ida Brenn","reason":"It is on the plaque."}','2026-12-26 09:13:57.281029');
INSERT INTO "decisions" VALUES('31d3c604f870','waiver','c08ad1dbb','{"sentence":"The lighthouse is 31 metres tall, but the pier is only 90 metres long.","name":"Ida Brenn","reason":"It is on the plaque."}','2026-12-26 09:13:57.306973');
INSERT INTO "decisions" VALUES('31d3c604f870','waiver','ce4a097ae','{"sentence":"The quay was built in 1880, but the crane is only nine years old.","name":"Ida Brenn","reason":"It is on the plaque."}','2026-12-26 09:13:57.324784');
CREATE TABLE "durable_object_state" (
    "application_name" TEXT NOT NULL,
    "object_name" TEXT NOT NULL,
    "object_id" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "serialization" TEXT,
    "updated_at" INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    PRIMARY KEY ("application_name", "object_name", "object_id", "key")
);
CREATE TABLE events (
	run_id TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	event TEXT NOT NULL, 
	CONSTRAINT pk_events PRIMARY KEY (run_id, number), 
	CONSTRAINT fk_events_run_id FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE CASCADE
);
CREATE TABLE "external_objects" (
    "object_key" TEXT NOT NULL,
    "store_id" TEXT NOT NULL,
    "workflow_uuid" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    PRIMARY KEY ("store_id", "object_key")
);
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
INSERT INTO "journal" VALUES('31d3c604f870','circumstances','8714c0e0f5604640d1eef2b11245e7f662d5254cd82024e96acc58f67502dd4b','2026-12-26 09:13:52.957556',1);
INSERT INTO "journal" VALUES('7d63a3681602','circumstances','21b39b75f37f61074a5c9235b608e6c5ed4abf3eacfbf9d7c5aa2ea2b5866de5','2026-12-26 09:13:55.959770',1);
INSERT INTO "journal" VALUES('25b221cbf8af','circumstances','7819e30e7508ae7d2f39491eed3280daa46134706d93df78997bcd150dfed718','2026-12-26 09:13:56.189969',1);
INSERT INTO "journal" VALUES('895aa7a25f21','circumstances','8f05677fd10b6d8ddfb6e070b3f023a04cc2247ce1be77ba3b5fac81b0aae2c8','2026-12-26 09:13:56.480748',1);
INSERT INTO "journal" VALUES('aac816ebb398','f1ad5b840868f0de916adf20ddb999b343e8ef7de6415abaf15b5878ddc122bc','f5568a776c153acb4ca5fa07602cf57e2551c72dfd2941cb1303293980a50824','2026-12-26 09:13:56.735976',1);
INSERT INTO "journal" VALUES('aac816ebb398','780b88165aac6b174158afec502fc99dcb55552c595b5ce28809b7f1477b2b63','aa1cefd6589bc0ea5df473a7c87175531eae28baefabb002401b5b44e8778f76','2026-12-26 09:13:56.759661',1);
INSERT INTO "journal" VALUES('aac816ebb398','14332c871876586d9eb08b7164bf9d43be8b5c78afb21a3a26e8f9202250867a','e6d62deb1c305d86a3c53a0c0a8e529f14bb86a2abb685a4e9486772c7860320','2026-12-26 09:13:56.816437',1);
INSERT INTO "journal" VALUES('aac816ebb398','circumstances','8febd56725e70d2f755cc49b33a8ed1ae648fd8ed5ffeab4e33ba8b59d89b76e','2026-12-26 09:13:56.946655',1);
CREATE TABLE mentions (
	run_id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	CONSTRAINT pk_mentions PRIMARY KEY (run_id, name), 
	CONSTRAINT fk_mentions_run_id FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE CASCADE
);
INSERT INTO "mentions" VALUES('31d3c604f870','nils aker');
INSERT INTO "mentions" VALUES('31d3c604f870','orlen line');
INSERT INTO "mentions" VALUES('7d63a3681602','orlen line');
INSERT INTO "mentions" VALUES('25b221cbf8af','orlen line');
CREATE TABLE notifications (
    message_uuid TEXT NOT NULL DEFAULT (hex(randomblob(16))) PRIMARY KEY,
    destination_uuid TEXT NOT NULL,
    topic TEXT,
    message TEXT NOT NULL,
    created_at_epoch_ms INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000), "serialization" TEXT DEFAULT NULL, "consumed" BOOLEAN NOT NULL DEFAULT FALSE, consumed_by_function_id INTEGER,
    FOREIGN KEY (destination_uuid) REFERENCES workflow_status(workflow_uuid) 
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE "operation_outputs" (
    workflow_uuid TEXT NOT NULL,
    function_id INTEGER NOT NULL,
    function_name TEXT NOT NULL DEFAULT '',
    output TEXT,
    error TEXT,
    child_workflow_id TEXT,
    started_at_epoch_ms INTEGER,
    completed_at_epoch_ms INTEGER,
    serialization TEXT,
    application_name TEXT DEFAULT NULL,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    PRIMARY KEY (workflow_uuid, function_id)
);
CREATE TABLE pages (
	run_id TEXT NOT NULL, 
	source_id TEXT NOT NULL, 
	sha256 TEXT NOT NULL, 
	listed BOOLEAN NOT NULL, 
	CONSTRAINT pk_pages PRIMARY KEY (run_id, source_id), 
	CONSTRAINT fk_pages_run_id FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE CASCADE, 
	CONSTRAINT fk_pages_sha256 FOREIGN KEY(sha256) REFERENCES blobs (sha256)
);
INSERT INTO "pages" VALUES('31d3c604f870','sb9e19e95d6','655f2137bfe58de1e50921d1c2d5d6fab30ff11a6c828494e0db6fda03471449',1);
INSERT INTO "pages" VALUES('7d63a3681602','s366b0d1466','e51b09ed51f1638092cb67a8709ba3ace745b4af706722db5f1e5dd9846a8608',1);
INSERT INTO "pages" VALUES('25b221cbf8af','sb9e19e95d6','655f2137bfe58de1e50921d1c2d5d6fab30ff11a6c828494e0db6fda03471449',1);
INSERT INTO "pages" VALUES('aac816ebb398','s43df32f92a','2149fa6c6506225eb495304e0c0b79938af14cf5127548af5278dc71bb1f0e59',1);
CREATE TABLE queues (
    queue_id TEXT PRIMARY KEY DEFAULT (hex(randomblob(16))),
    name TEXT NOT NULL UNIQUE,
    concurrency INTEGER,
    worker_concurrency INTEGER,
    rate_limit_max INTEGER,
    rate_limit_period_sec REAL,
    priority_enabled BOOLEAN NOT NULL DEFAULT FALSE,
    partition_queue BOOLEAN NOT NULL DEFAULT FALSE,
    polling_interval_sec REAL NOT NULL DEFAULT 1.0,
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    updated_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
, "application_name" TEXT DEFAULT NULL, "partition_concurrency" INTEGER DEFAULT NULL, "partition_worker_concurrency" INTEGER DEFAULT NULL, "partition_rate_limit_max" INTEGER DEFAULT NULL, "partition_rate_limit_period_sec" REAL DEFAULT NULL);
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
INSERT INTO "records" VALUES('31d3c604f870','31d3c604f870 draft.md the orlen line ferry carries 60 cars. the mayor bought a yacht in may, and she sold her house in june. the lighthouse is 31 metres tall, but the pier is only 90 metres long. the quay was built in 1880, but the crane is only nine years old. "we will never raise the fares," said harbour master nils aker. the harbour opened in 1911³ with two berths. | year | passengers | note | |---|---|---| | 2020 | 41,000 | |','{"case":{"id":null,"command":"check","text":null,"file":"draft.md","url":null,"title":null,"date":null,"language":null,"evidence":[],"probabilities":{}},"options":{"evidence":["/tmp/newsroom/notes"],"offline":true,"waivers":[{"sentence":"The mayor bought a yacht in May, and she sold her house in June.","name":"Ada Brack","reason":"I saw the papers."},{"sentence":"The harbour opened in 1911³ with two berths.","name":"Ada Brack","reason":"I saw the papers."},{"sentence":"2020 | 41,000","name":"Ada Brack","reason":"I saw the papers."}]},"document":null,"warnings":[]}','{"schema_version":1,"id":"31d3c604f870","run_id":"31d3c604f870","command":"check","verdict":"fail","confidence":0.98,"summary":"Not ready to publish: 5 unverifiable claims, 2 inaccurate claims, 1 error (misquote). 0 of 7 claims verified. Left aside: 4 waived claims.","truth":null,"arithmetic":null,"decided_by":"rules","coverage":{"verified":0,"inaccurate":2,"false":0,"disputed":0,"unverifiable":9,"not_checked":0,"opinion":0,"skipped":0,"waived":4},"checked_at":"2026-12-26T09:13:45.398876Z","versions":{"factaudit":"0.1.0","models":{"stance":"MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli@6f5cf0a2b59c","stance_careful":"MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli@b3546ea6b034","ranking":"cross-encoder/ms-marco-MiniLM-L6-v2@233902d25c44","embedding_multilingual":"sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2@e8f8c211226b","parser_en":"en_core_web_md@3.8.0"},"prompts":{}},"document":{"title":null,"text":"The Orlen Line ferry carries 60 cars. The mayor bought a yacht in May, and she sold her house in June.\n\nThe lighthouse is 31 metres tall, but the pier is only 90 metres long. The quay was built in 1880, but the crane is only nine years old.\n\n\"We will never raise the fares,\" said harbour master Nils Aker. The harbour opened in 1911³ with two berths.\n\n| Year | Passengers | Note |\n|---|---|---|\n| 2020 | 41,000 | |\n","date":null,"language":"en","url":null,"path":"draft.md","format":"markdown","anchors":[]},"claims":[{"id":"cee4dc03f","text":"The Orlen Line ferry carries 60 cars.","span":[0,37],"kind":"statistic","importance":5,"pillar":false,"verdict":"inaccurate","confidence":0.98,"tier":"insufficient","reason":"The source has “40” where the claim has “60”.","correction":"The Orlen Line ferry carries 40 cars.","edits":[{"span":[29,31],"replacement":"40"}],"claim_type":"factual_event","entities":[{"text":"Orlen Line","type":"FAC","span":[4,14],"context_match":null,"wikidata_id":null}],"dates":[],"change":null,"argument":null,"evidence":[{"source":"sb9e19e95d6","quote":"The Orlen Line ferry carries 40 cars.","stance":"refutes"}],"truth":2,"skipped":false,"waiver":null},{"id":"cf777994d","text":"The mayor bought a yacht in May.","span":[38,69],"kind":"event","importance":3,"pillar":false,"verdict":"unverifiable","confidence":0.8,"tier":"insufficient","reason":"Nothing in the evidence speaks of it.","correction":null,"edits":[],"claim_type":"factual_event","entities":[],"dates":[{"text":"May","resolved":null}],"change":null,"argument":null,"evidence":[],"truth":50,"skipped":false,"waiver":{"sentence":"The mayor bought a yacht in May, and she sold her house in June.","name":"Ada Brack","reason":"I saw the papers."}},{"id":"c111fc9d2","text":"She sold her house in June.","span":[75,101],"kind":"event","importance":3,"pillar":false,"verdict":"unverifiable","confidence":0.8,"tier":"insufficient","reason":"Nothing in the evidence speaks of it.","correction":null,"edits":[],"claim_type":"factual_event","entities":[],"dates":[{"text":"June","resolved":null}],"change":null,"argument":null,"evidence":[],"truth":50,"skipped":false,"waiver":{"sentence":"The mayor bought a yacht in May, and she sold her house in June.","name":"Ada Brack","reason":"I saw the papers."}},{"id":"c5c14d6ec","text":"The lighthouse is 31 metres tall.","span":[104,136],"kind":"statistic","importance":5,"pillar":false,"verdict":"unverifiable","confidence":0.8,"tier":"insufficient","reason":"Nothing in the evidence speaks of it.","correction":null,"edits":[],"claim_type":"factual_event","entities":[],"dates":[],"change":null,"argument":null,"evidence":[],"truth":50,"skipped":false,"waiver":null},{"id":"c08ad1dbb","text":"The pier is only 90 metres long.","span":[142,173],"kind":"statistic","importance":4,"pillar":false,"verdict":"unverifiable","confidence":0.8,"tier":"insufficient","reason":"Nothing in the evidence speaks of it.","correction":null,"edits":[],"claim_type":"factual_event","entities":[],"dates":[],"change":null,"argument":null,"evidence":[],"truth":50,"skipped":false,"waiver":null},{"id":"ce4a097ae","text":"The quay was built in 1880.","span":[175,201],"kind":"event","importance":2,"pillar":false,"verdict":"unverifiable","confidence":0.8,"tier":"insufficient","reason":"Nothing in the evidence speaks of it.","correction":null,"edits":[],"claim_type":"factual_event","entities":[],"dates":[{"text":"1880","resolved":"1880"}],"change":null,"argument":null,"evidence":[],"truth":50,"skipped":false,"waiver":null},{"id":"c504ede30","text":"The crane is only nine years old.","span":[207,239],"kind":"statistic","importance":4,"pillar":false,"verdict":"unverifiable","confidence":0.8,"tier":"insufficient","reason":"Nothing in the evidence speaks of it.","correction":null,"edits":[],"claim_type":"factual_event","entities":[],"dates":[],"change":null,"argument":null,"evidence":[],"truth":50,"skipped":false,"waiver":null},{"id":"c56c80e7a","text":"\"We will never raise the fares,\" said harbour master Nils Aker.","span":[242,305],"kind":"quote","importance":2,"pillar":false,"verdict":"inaccurate","confidence":0.8,"tier":"insufficient","reason":"The source has other words: “We will not raise the fares”","correction":null,"edits":[],"claim_type":"quote_attribution","entities":[{"text":"Nils Aker","type":"PERSON","span":[295,304],"context_match":null,"wikidata_id":null}],"dates":[],"change":null,"argument":null,"evidence":[{"source":"sb9e19e95d6","quote":"We will not raise the fares","stance":"refutes"}],"truth":35,"skipped":false,"waiver":null},{"id":"cd1fdbd4a","text":"The harbour opened in 1911³ with two berths.","span":[306,350],"kind":"statistic","importance":3,"pillar":false,"verdict":"unverifiable","confidence":0.86,"tier":"insufficient","reason":"The sources touch on the subject, but none says this or its opposite.","correction":null,"edits":[],"claim_type":"factual_event","entities":[],"dates":[],"change":null,"argument":null,"evidence":[{"source":"sb9e19e95d6","quote":"Harbour report","stance":"context"}],"truth":50,"skipped":false,"waiver":{"sentence":"The harbour opened in 1911³ with two berths.","name":"Ada Brack","reason":"I saw the papers."}},{"id":"cd9d3455c","text":"Year | Passengers | Note","span":[354,378],"kind":"event","importance":3,"pillar":false,"verdict":"unverifiable","confidence":0.8,"tier":"insufficient","reason":"Nothing in the evidence speaks of it.","correction":null,"edits":[],"claim_type":"factual_event","entities":[],"dates":[],"change":null,"argument":null,"evidence":[],"truth":50,"skipped":false,"waiver":null},{"id":"cd4e04a08","text":"2020 | 41,000","span":[397,410],"kind":"statistic","importance":2,"pillar":false,"verdict":"unverifiable","confidence":0.8,"tier":"insufficient","reason":"Nothing in the evidence speaks of it.","correction":null,"edits":[],"claim_type":"factual_event","entities":[],"dates":[{"text":"2020","resolved":"2020"}],"change":null,"argument":null,"evidence":[],"truth":50,"skipped":false,"waiver":{"sentence":"2020 | 41,000","name":"Ada Brack","reason":"I saw the papers."}}],"sources":[{"id":"sb9e19e95d6","url":null,"title":"Harbour report","date":null,"sha256":"356b4944cd447488cf99e352630053d100625dba19d42c02d92c457e2e46e50a","credibility":0.8,"credibility_reason":"You supplied it.","primary":false,"origin":"oc5bea161","name":"notes/harbour.md","service":null,"snippet_only":false,"rating":null}],"findings":[{"kind":"misquote","severity":"error","span":[243,273],"related":[],"claim":null,"source":"sb9e19e95d6","message":"The source has other words: “We will not raise the fares”","suggestion":"Quote these, or drop the marks.","edits":[{"span":[243,272],"replacement":"We will not raise the fares"}]}],"links":[],"citations":[],"quotes":[{"text":"We will never raise the fares,","speaker":"Nils Aker","cue":"said","span":[243,273],"status":"altered","original":"We will not raise the fares","source":"sb9e19e95d6"}],"conflicts":[{"claim":"cee4dc03f","kind":"factual_contradiction","supporting":[],"opposing":["sb9e19e95d6"],"reason":"The text and “Harbour report” cannot both be right. The source has “40” where the claim has “60”."}],"scopes":[],"omission":null,"factors":{},"scores":{"combined_veracity":null,"overall_assessment":null,"consistency":1.0,"quality":10.0},"panel":null,"gaps":[],"references":[{"id":"1","citation":"Harbour report.","url":null}],"usage":{"stages":{"intake":{"calls":0,"cached":0,"input_tokens":0,"output_tokens":0,"dollars":0.0,"seconds":0.002},"links":{"calls":0,"cached":0,"input_tokens":0,"output_tokens":0,"dollars":0.0,"seconds":0.001},"understand":{"calls":0,"cached":0,"input_tokens":0,"output_tokens":0,"dollars":0.0,"seconds":5.523},"consistency":{"calls":0,"cached":0,"input_tokens":0,"output_tokens":0,"dollars":0.0,"seconds":0.59},"judge":{"calls":0,"cached":0,"input_tokens":0,"output_tokens":0,"dollars":0.0,"seconds":0.852},"conflicts":{"calls":0,"cached":0,"input_tokens":0,"output_tokens":0,"dollars":0.0,"seconds":0.014},"sourcing":{"calls":0,"cached":0,"input_tokens":0,"output_tokens":0,"dollars":0.0,"seconds":0.07},"quality":{"calls":0,"cached":0,"input_tokens":0,"output_tokens":0,"dollars":0.0,"seconds":0.141}},"searches":0,"pages":0,"llm_calls":0,"dollars":0.0,"seconds":7.575,"services":[]},"warnings":[]}');
INSERT INTO "records" VALUES('7d63a3681602','7d63a3681602 orlen line ferry carries 40 cars the orlen line ferry carries 40 cars. it sails three times a day.','{"case":{"id":null,"command":"audit","text":"The Orlen Line ferry carries 40 cars. It sails three times a day.","file":null,"url":null,"title":"Orlen Line ferry carries 40 cars","date":null,"language":null,"evidence":[],"probabilities":{}},"options":{"libraries":["harbour"],"offline":true,"waivers":[{"sentence":"The mayor bought a yacht in May, and she sold her house in June.","name":"Ada Brack","reason":"I saw the papers."},{"sentence":"The harbour opened in 1911³ with two berths.","name":"Ada Brack","reason":"I saw the papers."},{"sentence":"2020 | 41,000","name":"Ada Brack","reason":"I saw the papers."}]},"document":null,"warnings":[]}','{"schema_version":1,"id":"7d63a3681602","run_id":"7d63a3681602","command":"audit","verdict":"accurate","confidence":0.96,"summary":"Of the claims that carry the story: 3 verified.","truth":null,"arithmetic":null,"decided_by":"rules","coverage":{"verified":3,"inaccurate":0,"false":0,"disputed":0,"unverifiable":0,"not_checked":0,"opinion":0,"skipped":0,"waived":0},"checked_at":"2026-12-26T09:13:54.244193Z","versions":{"factaudit":"0.1.0","models":{"stance":"MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli@6f5cf0a2b59c","stance_careful":"MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli@b3546ea6b034","ranking":"cross-encoder/ms-marco-MiniLM-L6-v2@233902d25c44","embedding":"sentence-transformers/all-MiniLM-L6-v2@1110a243fdf4","embedding_multilingual":"sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2@e8f8c211226b","style":"intfloat/e5-small-v2@ffb93f3bd404","entities":"dslim/bert-base-NER@d1a3e8f13f8c","parser_en":"en_core_web_md@3.8.0"},"prompts":{}},"document":{"title":"Orlen Line ferry carries 40 cars","text":"The Orlen Line ferry carries 40 cars. It sails three times a day.","date":null,"language":"en","url":null,"path":null,"format":"markdown","anchors":[]},"claims":[{"id":"c65ec160b","text":"Orlen Line ferry carries 40 cars","span":null,"kind":"statistic","importance":5,"pillar":true,"verdict":"verified","confidence":0.98,"tier":"insufficient","reason":"The source says the same.","correction":null,"edits":[],"claim_type":"factual_event","entities":[{"text":"Orlen Line","type":"ORG","span":null,"context_match":null,"wikidata_id":null}],"dates":[],"change":null,"argument":null,"evidence":[{"source":"s366b0d1466","quote":"The Orlen Line ferry carries 40 cars.","stance":"supports"}],"truth":98,"skipped":false,"waiver":null},{"id":"cdbfd9286","text":"The Orlen Line ferry carries 40 cars.","span":[0,37],"kind":"statistic","importance":4,"pillar":true,"verdict":"verified","confidence":0.99,"tier":"insufficient","reason":"The source says the same.","correction":null,"edits":[],"claim_type":"factual_event","entities":[{"text":"Orlen Line","type":"ORG","span":[4,14],"context_match":null,"wikidata_id":null}],"dates":[],"change":null,"argument":null,"evidence":[{"source":"s366b0d1466","quote":"The Orlen Line ferry carries 40 cars.","stance":"supports"}],"truth":98,"skipped":false,"waiver":null},{"id":"cac482487","text":"The Orlen Line ferry sails three times a day.","span":[38,65],"kind":"statistic","importance":4,"pillar":true,"verdict":"verified","confidence":0.9,"tier":"insufficient","reason":"The source says the same.","correction":null,"edits":[],"claim_type":"factual_event","entities":[{"text":"Orlen Line","type":"ORG","span":null,"context_match":null,"wikidata_id":null}],"dates":[],"change":null,"argument":null,"evidence":[{"source":"s366b0d1466","quote":"Harbour report\n\nThe Orlen Line ferry carries 40 cars. It sails three times a day.\n\n\"We will not raise the fares,\" said harbour master Nils Aker.","stance":"supports"}],"truth":92,"skipped":false,"waiver":null}],"sources":[{"id":"s366b0d1466","url":null,"title":"Harbour report","date":null,"sha256":"356b4944cd447488cf99e352630053d100625dba19d42c02d92c457e2e46e50a","credibility":0.8,"credibility_reason":"You supplied it.","primary":false,"origin":"ob1212c8f","name":"/tmp/newsroom/notes/harbour.md","service":null,"snippet_only":false,"rating":null}],"findings":[],"links":[],"citations":[],"quotes":[],"conflicts":[],"scopes":[],"omission":null,"factors":{"political_affiliation":{"score":0.05,"explanation":"Little or no sign of partisan wording and one-sided treatment.","spans":[],"probability":0.0048,"evidence":[]},"clickbait":{"score":0.17,"explanation":"Little or no sign of a headline that baits or withholds.","spans":[],"probability":0.0168,"evidence":[]},"sensationalism":{"score":0.23,"explanation":"Little or no sign of exaggeration and alarm.","spans":[],"probability":0.0226,"evidence":[]},"title_body_alignment":{"score":0.37,"explanation":"The body is about what the headline says, and does not contradict it.","spans":[],"probability":0.0367,"evidence":[]},"sentiment":{"score":0.15,"explanation":"Little or no sign of emotional slant.","spans":[],"probability":0.0149,"evidence":[]},"toxicity":{"score":0.01,"explanation":"Little or no sign of insults and hostility.","spans":[],"probability":0.0015,"evidence":[]}},"scores":{"combined_veracity":0.2,"overall_assessment":"The writing is plain and measured. This describes the writing, and does not show whether it is true.","consistency":null,"quality":null},"panel":null,"gaps":[],"references":[],"usage":{"stages":{"intake":{"calls":0,"cached":0,"input_tokens":0,"output_tokens":0,"dollars":0.0,"seconds":0.98},"understand":{"calls":0,"cached":0,"input_tokens":0,"output_tokens":0,"dollars":0.0,"seconds":0.45},"judge":{"calls":0,"cached":0,"input_tokens":0,"output_tokens":0,"dollars":0.0,"seconds":0.39},"conflicts":{"calls":0,"cached":0,"input_tokens":0,"output_tokens":0,"dollars":0.0,"seconds":0.0},"review":{"calls":0,"cached":0,"input_tokens":0,"output_tokens":0,"dollars":0.0,"seconds":0.191},"factors":{"calls":0,"cached":0,"input_tokens":0,"output_tokens":0,"dollars":0.0,"seconds":0.571},"story":{"calls":0,"cached":0,"input_tokens":0,"output_tokens":0,"dollars":0.0,"seconds":0.041}},"searches":0,"pages":0,"llm_calls":0,"dollars":0.0,"seconds":2.695,"services":[]},"warnings":[]}');
INSERT INTO "records" VALUES('25b221cbf8af','25b221cbf8af does the orlen line ferry carry 40 cars?','{"case":{"id":null,"command":"verify","text":"Does the Orlen Line ferry carry 40 cars?","file":null,"url":null,"title":null,"date":null,"language":null,"evidence":[],"probabilities":{}},"options":{"evidence":["/tmp/newsroom/notes"],"offline":true,"waivers":[{"sentence":"The mayor bought a yacht in May, and she sold her house in June.","name":"Ada Brack","reason":"I saw the papers."},{"sentence":"The harbour opened in 1911³ with two berths.","name":"Ada Brack","reason":"I saw the papers."},{"sentence":"2020 | 41,000","name":"Ada Brack","reason":"I saw the papers."}]},"document":null,"warnings":[]}','{"schema_version":1,"id":"25b221cbf8af","run_id":"25b221cbf8af","command":"verify","verdict":"true","confidence":0.95,"summary":"The source says the same.","truth":96,"arithmetic":{"terms":[{"claim":"cdbfd9286","scope":null,"role":"thesis","truth":96,"weight":4.75}],"steps":[]},"decided_by":"rules","coverage":{"verified":1,"inaccurate":0,"false":0,"disputed":0,"unverifiable":0,"not_checked":0,"opinion":0,"skipped":0,"waived":0},"checked_at":"2026-12-26T09:13:56.031271Z","versions":{"factaudit":"0.1.0","models":{"stance":"MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli@6f5cf0a2b59c","stance_careful":"MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli@b3546ea6b034","ranking":"cross-encoder/ms-marco-MiniLM-L6-v2@233902d25c44","embedding":"sentence-transformers/all-MiniLM-L6-v2@1110a243fdf4","embedding_multilingual":"sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2@e8f8c211226b","style":"intfloat/e5-small-v2@ffb93f3bd404","entities":"dslim/bert-base-NER@d1a3e8f13f8c","parser_en":"en_core_web_md@3.8.0"},"prompts":{}},"document":{"title":null,"text":"Does the Orlen Line ferry carry 40 cars?","date":null,"language":"en","url":null,"path":null,"format":"markdown","anchors":[]},"claims":[{"id":"cdbfd9286","text":"The Orlen Line ferry carries 40 cars.","span":[0,40],"kind":"statistic","importance":5,"pillar":true,"verdict":"verified","confidence":0.95,"tier":"insufficient","reason":"The source says the same.","correction":null,"edits":[],"claim_type":null,"entities":[{"text":"Orlen Line","type":"FAC","span":[9,19],"context_match":null,"wikidata_id":null}],"dates":[],"change":null,"argument":null,"evidence":[{"source":"sb9e19e95d6","quote":"The Orlen Line ferry carries 40 cars.","stance":"supports"}],"truth":96,"skipped":false,"waiver":null}],"sources":[{"id":"sb9e19e95d6","url":null,"title":"Harbour report","date":null,"sha256":"356b4944cd447488cf99e352630053d100625dba19d42c02d92c457e2e46e50a","credibility":0.8,"credibility_reason":"You supplied it.","primary":false,"origin":"oc5bea161","name":"notes/harbour.md","service":null,"snippet_only":false,"rating":null}],"findings":[],"links":[],"citations":[],"quotes":[],"conflicts":[],"scopes":[],"omission":null,"factors":{},"scores":{"combined_veracity":null,"overall_assessment":null,"consistency":null,"quality":null},"panel":null,"gaps":[],"references":[],"usage":{"stages":{"intake":{"calls":0,"cached":0,"input_tokens":0,"output_tokens":0,"dollars":0.0,"seconds":0.001},"understand":{"calls":0,"cached":0,"input_tokens":0,"output_tokens":0,"dollars":0.0,"seconds":0.06},"judge":{"calls":0,"cached":0,"input_tokens":0,"output_tokens":0,"dollars":0.0,"seconds":0.009},"conflicts":{"calls":0,"cached":0,"input_tokens":0,"output_tokens":0,"dollars":0.0,"seconds":0.0},"verdict":{"calls":0,"cached":0,"input_tokens":0,"output_tokens":0,"dollars":0.0,"seconds":0.041}},"searches":0,"pages":0,"llm_calls":0,"dollars":0.0,"seconds":0.159,"services":[]},"warnings":[]}');
INSERT INTO "records" VALUES('895aa7a25f21','895aa7a25f21 shocking ferry secret you will not believe what this ferry carries! it is a total disaster.','{"case":{"id":null,"command":"score","text":"You will not believe what this ferry carries! It is a total disaster.","file":null,"url":null,"title":"Shocking ferry secret","date":null,"language":null,"evidence":[],"probabilities":{}},"options":{"offline":true,"waivers":[{"sentence":"The mayor bought a yacht in May, and she sold her house in June.","name":"Ada Brack","reason":"I saw the papers."},{"sentence":"The harbour opened in 1911³ with two berths.","name":"Ada Brack","reason":"I saw the papers."},{"sentence":"2020 | 41,000","name":"Ada Brack","reason":"I saw the papers."}]},"document":null,"warnings":[]}','{"schema_version":1,"id":"895aa7a25f21","run_id":"895aa7a25f21","command":"score","verdict":null,"confidence":null,"summary":"Strong signs of: exaggeration and alarm; a headline that baits or withholds; partisan wording and one-sided treatment; insults and hostility. Some signs of: emotional slant; a headline at odds with the body. This describes the writing, and does not show whether it is true.","truth":null,"arithmetic":null,"decided_by":"rules","coverage":{"verified":0,"inaccurate":0,"false":0,"disputed":0,"unverifiable":0,"not_checked":0,"opinion":0,"skipped":0,"waived":0},"checked_at":"2026-12-26T09:13:56.247833Z","versions":{"factaudit":"0.1.0","models":{"stance":"MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli@6f5cf0a2b59c","stance_careful":"MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli@b3546ea6b034","ranking":"cross-encoder/ms-marco-MiniLM-L6-v2@233902d25c44","embedding":"sentence-transformers/all-MiniLM-L6-v2@1110a243fdf4","embedding_multilingual":"sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2@e8f8c211226b","style":"intfloat/e5-small-v2@ffb93f3bd404","entities":"dslim/bert-base-NER@d1a3e8f13f8c","parser_en":"en_core_web_md@3.8.0"},"prompts":{}},"document":{"title":"Shocking ferry secret","text":"You will not believe what this ferry carries! It is a total disaster.","date":null,"language":"en","url":null,"path":null,"format":"markdown","anchors":[]},"claims":[],"sources":[],"findings":[],"links":[],"citations":[],"quotes":[],"conflicts":[],"scopes":[],"omission":null,"factors":{"political_affiliation":{"score":7.16,"explanation":"Strong signs of partisan wording and one-sided treatment. Telling words: “total”.","spans":[[46,69]],"probability":0.7164,"evidence":[]},"clickbait":{"score":9.77,"explanation":"Strong signs of a headline that baits or withholds. Telling words: “secret”.","spans":[],"probability":0.9771,"evidence":[]},"sensationalism":{"score":9.93,"explanation":"Strong signs of exaggeration and alarm. Telling words: “total”, “disaster”.","spans":[[46,69]],"probability":0.9933,"evidence":[]},"title_body_alignment":{"score":4.24,"explanation":"The body may be about something other than the headline.","spans":[[0,45]],"probability":0.4241,"evidence":[]},"sentiment":{"score":4.69,"explanation":"Some signs of emotional slant. Telling words: “total”, “disaster”.","spans":[[46,69]],"probability":0.4688,"evidence":[]},"toxicity":{"score":7.04,"explanation":"Strong signs of insults and hostility. The tone of “It is a total disaster.” counts most.","spans":[[46,69]],"probability":0.7044,"evidence":[]}},"scores":{"combined_veracity":7.47,"overall_assessment":"Strong signs of: exaggeration and alarm; a headline that baits or withholds; partisan wording and one-sided treatment; insults and hostility. Some signs of: emotional slant; a headline at odds with the body. This describes the writing, and does not show whether it is true.","consistency":null,"quality":null},"panel":null,"gaps":[],"references":[],"usage":{"stages":{"intake":{"calls":0,"cached":0,"input_tokens":0,"output_tokens":0,"dollars":0.0,"seconds":0.001},"factors":{"calls":0,"cached":0,"input_tokens":0,"output_tokens":0,"dollars":0.0,"seconds":0.231}},"searches":0,"pages":0,"llm_calls":0,"dollars":0.0,"seconds":0.233,"services":[]},"warnings":[]}');
INSERT INTO "records" VALUES('aac816ebb398','aac816ebb398 the night boat [leaves orlen at 11 pm](http://127.0.0.1:42303/timetable). see the [fares](http://127.0.0.1:42303/fares).','{"case":{"id":null,"command":"check","text":"The night boat [leaves Orlen at 11 pm](http://127.0.0.1:42303/timetable). See the [fares](http://127.0.0.1:42303/fares).","file":null,"url":null,"title":null,"date":null,"language":null,"evidence":[],"probabilities":{}},"options":{"allow_private":true,"offline":true,"waivers":[{"sentence":"The mayor bought a yacht in May, and she sold her house in June.","name":"Ada Brack","reason":"I saw the papers."},{"sentence":"The harbour opened in 1911³ with two berths.","name":"Ada Brack","reason":"I saw the papers."},{"sentence":"2020 | 41,000","name":"Ada Brack","reason":"I saw the papers."}]},"document":null,"warnings":[]}','{"schema_version":1,"id":"aac816ebb398","run_id":"aac816ebb398","command":"check","verdict":"fail","confidence":0.9,"summary":"Not ready to publish: 1 error (dead link). 1 of 1 claim verified.","truth":null,"arithmetic":null,"decided_by":"rules","coverage":{"verified":1,"inaccurate":0,"false":0,"disputed":0,"unverifiable":0,"not_checked":0,"opinion":0,"skipped":0,"waived":0},"checked_at":"2026-12-26T09:13:56.685383Z","versions":{"factaudit":"0.1.0","models":{"stance":"MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli@6f5cf0a2b59c","stance_careful":"MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli@b3546ea6b034","ranking":"cross-encoder/ms-marco-MiniLM-L6-v2@233902d25c44","embedding":"sentence-transformers/all-MiniLM-L6-v2@1110a243fdf4","embedding_multilingual":"sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2@e8f8c211226b","style":"intfloat/e5-small-v2@ffb93f3bd404","entities":"dslim/bert-base-NER@d1a3e8f13f8c","parser_en":"en_core_web_md@3.8.0"},"prompts":{}},"document":{"title":null,"text":"The night boat [leaves Orlen at 11 pm](http://127.0.0.1:42303/timetable). See the [fares](http://127.0.0.1:42303/fares).","date":null,"language":"en","url":null,"path":null,"format":"markdown","anchors":[]},"claims":[{"id":"c910b6efe","text":"The night boat leaves Orlen at 11 pm.","span":[0,73],"kind":"event","importance":5,"pillar":false,"verdict":"verified","confidence":0.98,"tier":"insufficient","reason":"The source says the same.","correction":null,"edits":[],"claim_type":"factual_event","entities":[],"dates":[],"change":null,"argument":null,"evidence":[{"source":"s43df32f92a","quote":"The night boat leaves Orlen at 11 pm.","stance":"supports"}],"truth":98,"skipped":false,"waiver":null}],"sources":[{"id":"s43df32f92a","url":"http://127.0.0.1:42303/timetable","title":"Timetable","date":null,"sha256":"1597beabe27930fb046c91967ed32590e6ed8f235ababe48d97e080a4b2ddf17","credibility":0.5,"credibility_reason":"Nothing is known of this site.","primary":false,"origin":"odd4c4e16","name":null,"service":"link","snippet_only":false,"rating":null}],"findings":[{"kind":"dead_link","severity":"error","span":[82,119],"related":[],"claim":null,"source":null,"message":"http://127.0.0.1:42303/fares is dead. The site answered with status 404.","suggestion":"Link to a live page, or remove the link.","edits":[]}],"links":[{"url":"http://127.0.0.1:42303/timetable","span":[15,72],"status":"ok","reason":"","archived":null},{"url":"http://127.0.0.1:42303/fares","span":[82,119],"status":"dead","reason":"The site answered with status 404.","archived":null}],"citations":[],"quotes":[],"conflicts":[],"scopes":[],"omission":null,"factors":{},"scores":{"combined_veracity":null,"overall_assessment":null,"consistency":1.0,"quality":10.0},"panel":null,"gaps":[],"references":[{"id":"1","citation":"Timetable. 127.0.0.1.","url":"http://127.0.0.1:42303/timetable"}],"usage":{"stages":{"intake":{"calls":0,"cached":0,"input_tokens":0,"output_tokens":0,"dollars":0.0,"seconds":0.001},"links":{"calls":4,"cached":0,"input_tokens":0,"output_tokens":0,"dollars":0.0,"seconds":0.166},"understand":{"calls":0,"cached":0,"input_tokens":0,"output_tokens":0,"dollars":0.0,"seconds":0.011},"consistency":{"calls":0,"cached":0,"input_tokens":0,"output_tokens":0,"dollars":0.0,"seconds":0.001},"judge":{"calls":0,"cached":0,"input_tokens":0,"output_tokens":0,"dollars":0.0,"seconds":0.043},"conflicts":{"calls":0,"cached":0,"input_tokens":0,"output_tokens":0,"dollars":0.0,"seconds":0.0},"cited pages":{"calls":0,"cached":0,"input_tokens":0,"output_tokens":0,"dollars":0.0,"seconds":0.0},"sourcing":{"calls":0,"cached":0,"input_tokens":0,"output_tokens":0,"dollars":0.0,"seconds":0.0},"quality":{"calls":0,"cached":0,"input_tokens":0,"output_tokens":0,"dollars":0.0,"seconds":0.0}},"searches":0,"pages":0,"llm_calls":0,"dollars":0.0,"seconds":0.262,"services":[]},"warnings":[]}');
INSERT INTO "records" VALUES('991a5ddfa89c','the tram opened in 1998.','{"case":{"id":null,"command":"check","text":"The tram opened in 1998.","file":null,"url":null,"title":null,"date":null,"language":null,"evidence":[{"text":"The tram opened in 2001.","title":null,"url":null,"date":null,"id":null,"service":null,"snippet_only":false,"rating":null}],"probabilities":{}},"options":{},"document":{"title":null,"text":"The tram opened in 1998.","date":null,"language":"en","url":null,"path":null,"format":"markdown","anchors":[]},"warnings":[]}',NULL);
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
INSERT INTO "runs" VALUES('31d3c604f870','check','done','The Orlen Line ferry carries 60 cars. The mayor bought a yacht in May, and she sold her house in June. The lighthouse i…','2026-12-26 09:13:45.605071','2026-12-26 09:13:45.605071','2026-12-26 09:13:53.187736','fail',0.98,NULL,10.0,11,2,0.0,7.575,NULL,NULL,NULL,0);
INSERT INTO "runs" VALUES('7d63a3681602','audit','done','Orlen Line ferry carries 40 cars','2026-12-26 09:13:53.271292','2026-12-26 09:13:53.271292','2026-12-26 09:13:55.972429','accurate',0.96,NULL,NULL,3,0,0.0,2.695,NULL,NULL,NULL,0);
INSERT INTO "runs" VALUES('25b221cbf8af','verify','done','Does the Orlen Line ferry carry 40 cars?','2026-12-26 09:13:56.034322','2026-12-26 09:13:56.034322','2026-12-26 09:13:56.198732','true',0.95,96,NULL,1,0,0.0,0.159,NULL,NULL,NULL,0);
INSERT INTO "runs" VALUES('895aa7a25f21','score','done','Shocking ferry secret','2026-12-26 09:13:56.253460','2026-12-26 09:13:56.253460','2026-12-26 09:13:56.489670',NULL,NULL,NULL,NULL,0,0,0.0,0.233,NULL,NULL,NULL,0);
INSERT INTO "runs" VALUES('aac816ebb398','check','done','The night boat [leaves Orlen at 11 pm](http://127.0.0.1:42303/timetable). See the [fares](http://127.0.0.1:42303/fares).','2026-12-26 09:13:56.684683','2026-12-26 09:13:56.684683','2026-12-26 09:13:56.954656','fail',0.9,NULL,10.0,1,0,0.0,0.262,NULL,NULL,NULL,0);
INSERT INTO "runs" VALUES('991a5ddfa89c','check','queued','The tram opened in 1998.','2026-12-26 09:13:57.334781',NULL,NULL,NULL,NULL,NULL,NULL,0,0,0.0,NULL,NULL,'tram-1',NULL,0);
CREATE TABLE schema_revision (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT schema_revision_pkc PRIMARY KEY (version_num)
);
INSERT INTO "schema_revision" VALUES('0001');
CREATE TABLE streams (
    workflow_uuid TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    "offset" INTEGER NOT NULL, function_id INTEGER NOT NULL DEFAULT 0, "serialization" TEXT DEFAULT NULL,
    PRIMARY KEY (workflow_uuid, key, "offset"),
    FOREIGN KEY (workflow_uuid) REFERENCES workflow_status(workflow_uuid) 
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE workers (
	id TEXT NOT NULL, 
	alive_until DOUBLE NOT NULL, 
	CONSTRAINT pk_workers PRIMARY KEY (id)
);
CREATE TABLE workflow_events (
    workflow_uuid TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL, "serialization" TEXT DEFAULT NULL,
    PRIMARY KEY (workflow_uuid, key),
    FOREIGN KEY (workflow_uuid) REFERENCES workflow_status(workflow_uuid) 
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE workflow_events_history (
    workflow_uuid TEXT NOT NULL,
    function_id INTEGER NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL, "serialization" TEXT DEFAULT NULL,
    PRIMARY KEY (workflow_uuid, function_id, key),
    FOREIGN KEY (workflow_uuid) REFERENCES workflow_status(workflow_uuid)
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE workflow_input (
    workflow_uuid TEXT NOT NULL PRIMARY KEY,
    inputs TEXT,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
);
INSERT INTO "workflow_input" VALUES('991a5ddfa89c','gASVKAAAAAAAAAB9lCiMBGFyZ3OUjAw5OTFhNWRkZmE4OWOUhZSMBmt3YXJnc5R9lHUu',1798276437000);
CREATE TABLE workflow_output (
    workflow_uuid TEXT NOT NULL PRIMARY KEY,
    output TEXT,
    error TEXT,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
);
CREATE TABLE workflow_schedules (
    schedule_id TEXT PRIMARY KEY,
    schedule_name TEXT NOT NULL UNIQUE,
    workflow_name TEXT NOT NULL,
    workflow_class_name TEXT,
    schedule TEXT NOT NULL,
    status TEXT NOT NULL DEFAULT 'ACTIVE',
    context TEXT NOT NULL
, "last_fired_at" TEXT DEFAULT NULL, "automatic_backfill" BOOLEAN NOT NULL DEFAULT FALSE, "cron_timezone" TEXT DEFAULT NULL, "queue_name" TEXT DEFAULT NULL, "application_name" TEXT DEFAULT NULL, "object_name" TEXT DEFAULT NULL, "object_id" TEXT DEFAULT NULL, "queue_partition_key" TEXT DEFAULT NULL);
CREATE TABLE workflow_status (
    workflow_uuid TEXT PRIMARY KEY,
    status TEXT,
    name TEXT,
    authenticated_user TEXT,
    assumed_role TEXT,
    authenticated_roles TEXT,
    request TEXT,
    output TEXT,
    error TEXT,
    executor_id TEXT,
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    updated_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    application_version TEXT,
    application_id TEXT,
    class_name TEXT DEFAULT NULL,
    config_name TEXT DEFAULT NULL,
    recovery_attempts INTEGER DEFAULT 0,
    queue_name TEXT,
    workflow_timeout_ms INTEGER,
    workflow_deadline_epoch_ms INTEGER,
    inputs TEXT,
    started_at_epoch_ms INTEGER,
    deduplication_id TEXT,
    priority INTEGER NOT NULL DEFAULT 0
, queue_partition_key TEXT, forked_from TEXT, "owner_xid" TEXT DEFAULT NULL, "parent_workflow_id" TEXT DEFAULT NULL, "serialization" TEXT DEFAULT NULL, "delay_until_epoch_ms" BIGINT DEFAULT NULL, "was_forked_from" BOOLEAN NOT NULL DEFAULT FALSE, "rate_limited" BOOLEAN NOT NULL DEFAULT FALSE, "completed_at" BIGINT, "attributes" TEXT, "schedule_name" TEXT, "debounce_deadline_epoch_ms" BIGINT DEFAULT NULL, "is_debounced" BOOLEAN NOT NULL DEFAULT FALSE, "application_name" TEXT DEFAULT NULL, "creator_xid" TEXT DEFAULT NULL, "suspend_key" TEXT DEFAULT NULL, "archive_pending" BOOLEAN DEFAULT NULL, "result_waiter_ids" TEXT DEFAULT NULL, "object_name" TEXT DEFAULT NULL, "object_id" TEXT DEFAULT NULL);
INSERT INTO "workflow_status" VALUES('991a5ddfa89c','ENQUEUED','carry_out',NULL,NULL,NULL,NULL,NULL,NULL,NULL,1798276437000,1798276437000,'1',NULL,NULL,NULL,0,'runs',NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,'py_pickle',NULL,0,0,NULL,'null',NULL,NULL,0,'factaudit','3618941b-107f-4696-8abf-55947038d857',NULL,NULL,NULL,NULL,NULL);
CREATE INDEX ix_runs_created_at ON runs (created_at);
CREATE INDEX ix_runs_status ON runs (status);
CREATE INDEX ix_pages_sha256 ON pages (sha256);
CREATE INDEX ix_journal_key ON journal ("key");
CREATE INDEX ix_journal_sha256 ON journal (sha256);
CREATE INDEX ix_mentions_name ON mentions (name);
CREATE INDEX workflow_status_created_at_index ON workflow_status (created_at);
CREATE INDEX idx_workflow_topic ON notifications (destination_uuid, topic);
CREATE INDEX "idx_workflow_status_delayed" ON "workflow_status" ("delay_until_epoch_ms") WHERE status = 'DELAYED';
CREATE INDEX "idx_workflow_status_forked_from" ON "workflow_status" ("forked_from") WHERE "forked_from" IS NOT NULL;
CREATE INDEX "idx_workflow_status_parent_workflow_id" ON "workflow_status" ("parent_workflow_id") WHERE "parent_workflow_id" IS NOT NULL;
CREATE UNIQUE INDEX "uq_workflow_status_dedup_id" ON "workflow_status" ("queue_name", "deduplication_id") WHERE "deduplication_id" IS NOT NULL;
CREATE INDEX "idx_workflow_status_pending" ON "workflow_status" ("created_at") WHERE "status" = 'PENDING';
CREATE INDEX "idx_workflow_status_failed" ON "workflow_status" ("status", "created_at") WHERE "status" IN ('ERROR', 'CANCELLED', 'MAX_RECOVERY_ATTEMPTS_EXCEEDED');
CREATE INDEX "idx_workflow_status_rate_limited" ON "workflow_status" ("queue_name", "started_at_epoch_ms") WHERE "rate_limited" = TRUE;
CREATE INDEX "idx_workflow_status_completed_at" ON "workflow_status" ("completed_at") WHERE "completed_at" IS NOT NULL;
CREATE INDEX "idx_workflow_status_started_at" ON "workflow_status" ("started_at_epoch_ms") WHERE "started_at_epoch_ms" IS NOT NULL;
CREATE INDEX "idx_workflow_status_schedule_name" ON "workflow_status" ("schedule_name") WHERE "schedule_name" IS NOT NULL;
CREATE UNIQUE INDEX "uq_application_versions_owner_version"
    ON application_versions ("application_name", "version_name")
    WHERE "application_name" IS NOT NULL;
CREATE UNIQUE INDEX "uq_application_versions_unclaimed_version"
    ON application_versions ("version_name")
    WHERE "application_name" IS NULL;
CREATE INDEX idx_workflow_input_retention
    ON workflow_input (retention_timestamp);
CREATE INDEX idx_workflow_output_retention
    ON workflow_output (retention_timestamp);
CREATE INDEX idx_operation_outputs_retention
    ON operation_outputs (retention_timestamp);
CREATE INDEX "idx_workflow_status_in_flight_v2" ON "workflow_status" ("queue_name", "status", "priority", "created_at", "application_name") WHERE "status" IN ('ENQUEUED', 'PENDING');
CREATE INDEX "idx_workflow_status_partition_dequeue_v3" ON "workflow_status" ("queue_name", "status", "queue_partition_key", "priority", "created_at", "workflow_uuid", "application_name") WHERE "status" IN ('ENQUEUED', 'PENDING') AND "queue_partition_key" IS NOT NULL;
CREATE INDEX "idx_operation_outputs_completed_at_function_name_v2" ON "operation_outputs" ("completed_at_epoch_ms", "function_name", "application_name");
CREATE INDEX "idx_application_versions_timestamp" ON "application_versions" ("version_timestamp" DESC);
CREATE INDEX "idx_application_versions_owner_timestamp" ON "application_versions" ("application_name", "version_timestamp" DESC);
CREATE INDEX "idx_workflow_status_suspended" ON "workflow_status" ("delay_until_epoch_ms") WHERE "status" = 'SUSPENDED';
CREATE INDEX "idx_workflow_status_deadline_v2" ON "workflow_status" ("workflow_deadline_epoch_ms") WHERE "status" IN ('ENQUEUED', 'PENDING', 'DELAYED', 'SUSPENDED') AND "workflow_deadline_epoch_ms" IS NOT NULL;
CREATE INDEX "idx_external_objects_store_created_at" ON "external_objects" ("store_id", "created_at");
CREATE INDEX "idx_workflow_status_archive_pending" ON "workflow_status" ("application_name", "completed_at", "workflow_uuid") WHERE "archive_pending" IS TRUE;
CREATE INDEX "idx_workflow_status_object" ON "workflow_status" ("object_name", "created_at", "application_name") WHERE "object_name" IS NOT NULL;
CREATE INDEX "idx_workflow_status_object_id" ON "workflow_status" ("object_id", "created_at", "application_name") WHERE "object_id" IS NOT NULL;
COMMIT;
