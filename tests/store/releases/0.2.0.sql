-- A database as release 0.2.0 wrote it. Never edit this file: every later release must open it.
BEGIN TRANSACTION;
CREATE TABLE blobs (
	sha256 TEXT NOT NULL, 
	content TEXT NOT NULL, 
	CONSTRAINT pk_blobs PRIMARY KEY (sha256)
);
INSERT INTO "blobs" VALUES('b59acd5490a72c468048b1999c6e9201a9ca18449d02514ae1fe16fcaefbda47','[0.9966038465499878,0.002818589098751545,0.0005775559111498296]');
INSERT INTO "blobs" VALUES('821a3039e45c18f46ca6557f586ede6663a3755d7a0166e075e5a91223b12b5f','[0.0002851138124242425,0.9994550347328186,0.0002598140563350171]');
INSERT INTO "blobs" VALUES('65b18e3a1ea37bc84630e4d3c9bd4d50cc55de98a4b82e4c369f33bc448751e9','[0.00036158389411866665,0.9989953637123108,0.0006430767825804651]');
INSERT INTO "blobs" VALUES('bb189ab431384702f8e5629ed0d0c66e7d65e7734b4f0d74974c1b7d4d59a93e','{"options":{"offline":true},"key_names":[],"urls":{},"libraries":[]}');
INSERT INTO "blobs" VALUES('816650ef8550d56f68ea324063b33e595302a2f37a9d560e8010389234598e20','{"text":"The Orlen Line ferry carries 40 cars. It sails three times a day.","title":"Timetable","url":null,"date":null,"id":null,"service":null,"snippet_only":false,"rating":null,"public":false,"place_marks":[]}');
CREATE TABLE decisions (
	run_id TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	target TEXT NOT NULL, 
	decision TEXT NOT NULL, 
	decided_at DATETIME NOT NULL, 
	CONSTRAINT pk_decisions PRIMARY KEY (run_id, kind, target), 
	CONSTRAINT fk_decisions_run_id FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE CASCADE
);
INSERT INTO "decisions" VALUES('c0505c6b4e8d','correction','cdbfd9286','rejected','2026-12-26 09:35:05.115524');
INSERT INTO "decisions" VALUES('c0505c6b4e8d','waiver','c87b74540','{"sentence":"The harbour opened in 1911.","name":"Ida Brenn","reason":"It is on the plaque.","words":null,"finding":null}','2026-12-26 09:35:05.123745');
CREATE TABLE events (
	run_id TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	event TEXT NOT NULL, 
	CONSTRAINT pk_events PRIMARY KEY (run_id, number), 
	CONSTRAINT fk_events_run_id FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE CASCADE
);
INSERT INTO "events" VALUES('c0505c6b4e8d',1,'{"number":1,"kind":"claim","message":"The Orlen Line ferry carries 40 cars.","claim":{"id":"cdbfd9286","text":"The Orlen Line ferry carries 40 cars.","span":[0,37],"kind":"statistic","importance":5,"pillar":false,"verdict":"verified","confidence":0.97,"tier":"insufficient","reason":"The source says the same.","correction":null,"edits":[],"working":null,"read_by":"local","claim_type":"factual_event","entities":[{"text":"Orlen Line","type":"FAC","span":[4,14],"context_match":null,"wikidata_id":null}],"dates":[],"change":null,"argument":null,"evidence":[{"source":"s99722afdff","quote":"The Orlen Line ferry carries 40 cars.","stance":"supports","span":[0,37],"where":null}],"truth":97,"skipped":false,"waiver":null},"done":1,"total":2}');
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
INSERT INTO "journal" VALUES('c0505c6b4e8d','11860b093d111e35a9c5121978ed4a75cc0fd9855fdd6d017651df508ea3eaef','b59acd5490a72c468048b1999c6e9201a9ca18449d02514ae1fe16fcaefbda47','2026-12-26 09:35:04.959579',1);
INSERT INTO "journal" VALUES('c0505c6b4e8d','1f3bdd1715b577c8e89e8eb6dec69c978e3bbf6ab566ecdb3cf5f7d13180e33d','821a3039e45c18f46ca6557f586ede6663a3755d7a0166e075e5a91223b12b5f','2026-12-26 09:35:04.960696',1);
INSERT INTO "journal" VALUES('c0505c6b4e8d','42a2474b47ea1e0d19b7a45f5586256d8a6044a4193f9d165ed60b3d99df3906','65b18e3a1ea37bc84630e4d3c9bd4d50cc55de98a4b82e4c369f33bc448751e9','2026-12-26 09:35:04.983686',1);
INSERT INTO "journal" VALUES('c0505c6b4e8d','circumstances','bb189ab431384702f8e5629ed0d0c66e7d65e7734b4f0d74974c1b7d4d59a93e','2026-12-26 09:35:05.093465',1);
CREATE TABLE mentions (
	run_id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	CONSTRAINT pk_mentions PRIMARY KEY (run_id, name), 
	CONSTRAINT fk_mentions_run_id FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE CASCADE
);
INSERT INTO "mentions" VALUES('c0505c6b4e8d','orlen line');
CREATE TABLE pages (
	run_id TEXT NOT NULL, 
	source_id TEXT NOT NULL, 
	sha256 TEXT NOT NULL, 
	listed BOOLEAN NOT NULL, 
	CONSTRAINT pk_pages PRIMARY KEY (run_id, source_id), 
	CONSTRAINT fk_pages_run_id FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE CASCADE, 
	CONSTRAINT fk_pages_sha256 FOREIGN KEY(sha256) REFERENCES blobs (sha256)
);
INSERT INTO "pages" VALUES('c0505c6b4e8d','s99722afdff','816650ef8550d56f68ea324063b33e595302a2f37a9d560e8010389234598e20',1);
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
INSERT INTO "records" VALUES('c0505c6b4e8d','c0505c6b4e8d the orlen line ferry carries 40 cars. the harbour opened in 1911.','{"case":{"id":null,"command":"check","text":"The Orlen Line ferry carries 40 cars. The harbour opened in 1911.","file":null,"url":null,"title":null,"date":null,"language":null,"question":null,"evidence":[{"text":"The Orlen Line ferry carries 40 cars. It sails three times a day.","title":"Timetable","url":null,"date":null,"id":null,"service":null,"snippet_only":false,"rating":null,"public":false,"place_marks":[]}],"probabilities":{}},"options":{"offline":true},"document":null,"warnings":[],"previous_id":null}','{"schema_version":1,"id":"c0505c6b4e8d","run_id":"c0505c6b4e8d","command":"check","verdict":"fail","confidence":0.95,"summary":"Not ready to publish: 1 unverifiable claim. 1 of 2 claims verified.","final_verdict":"fail","final_summary":"Not ready to publish: 1 unverifiable claim. 1 of 2 claims verified.","decisions":{"corrections":{},"waivers":{}},"truth":null,"arithmetic":null,"decided_by":"rules","coverage":{"verified":1,"inaccurate":0,"false":0,"disputed":0,"unverifiable":1,"not_checked":0,"opinion":0,"skipped":0,"waived":0},"checked_at":"2026-12-26T09:34:59.560467Z","versions":{"factaudit":"0.2.0","models":{"stance":"MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli@6f5cf0a2b59c","embedding":"sentence-transformers/all-MiniLM-L6-v2@1110a243fdf4","parser_en":"en_core_web_md@3.8.0"},"prompts":{}},"document":{"title":null,"text":"The Orlen Line ferry carries 40 cars. The harbour opened in 1911.","date":null,"language":"en","url":null,"question":null,"path":null,"format":"markdown","anchors":[],"set_off":[]},"claims":[{"id":"cdbfd9286","text":"The Orlen Line ferry carries 40 cars.","span":[0,37],"kind":"statistic","importance":5,"pillar":false,"verdict":"verified","confidence":0.97,"tier":"insufficient","reason":"The source says the same.","correction":null,"edits":[],"working":null,"read_by":"local","claim_type":"factual_event","entities":[{"text":"Orlen Line","type":"FAC","span":[4,14],"context_match":null,"wikidata_id":null}],"dates":[],"change":null,"argument":null,"evidence":[{"source":"s99722afdff","quote":"The Orlen Line ferry carries 40 cars.","stance":"supports","span":[0,37],"where":null}],"truth":97,"skipped":false,"waiver":null},{"id":"c87b74540","text":"The harbour opened in 1911.","span":[38,65],"kind":"event","importance":4,"pillar":false,"verdict":"unverifiable","confidence":0.95,"tier":"insufficient","reason":"No source gives “1911” for this.","correction":null,"edits":[],"working":null,"read_by":"local","claim_type":"factual_event","entities":[],"dates":[{"text":"1911","resolved":"1911"}],"change":null,"argument":null,"evidence":[{"source":"s99722afdff","quote":"The Orlen Line ferry carries 40 cars. It sails three times a day.","stance":"context","span":[0,65],"where":null}],"truth":50,"skipped":false,"waiver":null}],"sources":[{"id":"s99722afdff","url":null,"title":"Timetable","date":null,"sha256":"71f47687a5eb31f7aeb4461ef9abb08022f530cf95412fbf439ab42390d20c11","credibility":0.8,"credibility_reason":"You supplied it.","primary":false,"origin":"o0ad9e63b","name":null,"service":null,"snippet_only":false,"rating":null}],"findings":[],"links":[],"citations":[],"quotes":[],"conflicts":[],"scopes":[],"omission":null,"factors":{},"scores":{"combined_veracity":null,"overall_assessment":null,"consistency":1.0,"quality":10.0,"groundedness":0.5},"panel":null,"gaps":[],"claim_severity":{},"references":[],"usage":{"stages":{"intake":{"calls":0,"cached":0,"input_tokens":0,"output_tokens":0,"dollars":0.0,"seconds":0.569},"links":{"calls":0,"cached":0,"input_tokens":0,"output_tokens":0,"dollars":0.0,"seconds":0.006},"understand":{"calls":0,"cached":0,"input_tokens":0,"output_tokens":0,"dollars":0.0,"seconds":4.247},"consistency":{"calls":0,"cached":0,"input_tokens":0,"output_tokens":0,"dollars":0.0,"seconds":0.057},"judge":{"calls":0,"cached":0,"input_tokens":0,"output_tokens":0,"dollars":0.0,"seconds":0.514},"conflicts":{"calls":0,"cached":0,"input_tokens":0,"output_tokens":0,"dollars":0.0,"seconds":0.0},"sourcing":{"calls":0,"cached":0,"input_tokens":0,"output_tokens":0,"dollars":0.0,"seconds":0.013},"quality":{"calls":0,"cached":0,"input_tokens":0,"output_tokens":0,"dollars":0.0,"seconds":0.07}},"searches":0,"pages":0,"llm_calls":0,"dollars":0.0,"seconds":6.118,"services":[]},"warnings":[]}');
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
	crashes INTEGER NOT NULL, final_verdict TEXT, checked_nothing BOOLEAN DEFAULT 0 NOT NULL, previous_id TEXT, 
	CONSTRAINT pk_runs PRIMARY KEY (id), 
	CONSTRAINT uq_runs_idempotency_key UNIQUE (idempotency_key)
);
INSERT INTO "runs" VALUES('c0505c6b4e8d','check','done','The Orlen Line ferry carries 40 cars. The harbour opened in 1911.','2026-12-26 09:34:58.975501','2026-12-26 09:34:58.975501','2026-12-26 09:35:05.097534','fail',0.95,NULL,10.0,2,0,0.0,6.118,NULL,NULL,NULL,0,'pass',0,NULL);
CREATE TABLE schema_revision (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT schema_revision_pkc PRIMARY KEY (version_num)
);
INSERT INTO "schema_revision" VALUES('0002');
CREATE TABLE sessions (
	id TEXT NOT NULL, 
	ends_at DATETIME NOT NULL, 
	CONSTRAINT pk_sessions PRIMARY KEY (id)
);
CREATE TABLE uploads (
	run_id TEXT NOT NULL, 
	content BLOB NOT NULL, 
	CONSTRAINT pk_uploads PRIMARY KEY (run_id), 
	CONSTRAINT fk_uploads_run_id FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE CASCADE
);
CREATE TABLE workers (
	id TEXT NOT NULL, 
	alive_until DOUBLE NOT NULL, 
	CONSTRAINT pk_workers PRIMARY KEY (id)
);
CREATE INDEX ix_runs_status ON runs (status);
CREATE INDEX ix_runs_created_at ON runs (created_at);
CREATE INDEX ix_pages_sha256 ON pages (sha256);
CREATE INDEX ix_journal_sha256 ON journal (sha256);
CREATE INDEX ix_journal_key ON journal ("key");
CREATE INDEX ix_mentions_name ON mentions (name);
CREATE INDEX ix_runs_previous_id ON runs (previous_id);
COMMIT;
