BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0002');
CREATE TABLE campaigns (
	id TEXT NOT NULL, 
	name TEXT, 
	"key" TEXT, 
	status_by TEXT, 
	digest TEXT NOT NULL, 
	spec TEXT NOT NULL, 
	status TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	revision BIGINT NOT NULL, 
	size INTEGER NOT NULL, 
	pool_size INTEGER NOT NULL, 
	peaks JSON NOT NULL, 
	created_at DOUBLE NOT NULL, numbered_in TEXT, skipped INTEGER DEFAULT '0' NOT NULL, last_suggestion INTEGER DEFAULT '0' NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "campaigns" VALUES('dd84463ccfa6','films',NULL,NULL,'6417e7bcd5af7067d2c12537e6271d9d','{"name":"films","parameters":[{"name":"T (°C)","min":180.0,"max":280.0,"step":0.5,"tolerance":2.0},{"name":"solvent","type":"categorical","values":["water","o''clock; --"]},{"name":"passes","type":"integer","min":1.0,"max":8.0,"when":{"solvent":["water"]}},{"name":"humidity","min":0.0,"max":100.0,"context":true}],"objectives":[{"name":"gloss","valid":[0.0,100.0],"goal":"max"},{"name":"heat","goal":"min","formula":"2 * `T (°C)`"}],"outcome_constraints":[{"name":"roughness","max":12.0}],"seed":7,"initial":4,"budget":500,"expire_after":4000000000.0}','active',2,26,19,0,'{"roughness":11.0}',1799410458.7306109,'ec7fe896a3604435',0,1);
INSERT INTO "campaigns" VALUES('e04e9383f010','shelf',NULL,NULL,'92f0647a4fb62aa419b4b1f34e639663','{"name":"shelf","parameters":[{"name":"x","min":0.0,"max":1.0},{"name":"y","min":0.0,"max":1.0}],"objectives":[{"name":"f","goal":"min"},{"name":"g","goal":"min"}],"strategy":"sobol","seed":7}','active',1,8,3,3,'{"f":1.0,"g":2.0}',1799410459.6225224,'ec7fe896a3604435',0,3);
INSERT INTO "campaigns" VALUES('3191cb24e02e','sequel',NULL,NULL,'8ad89a971d69ad2b2772193f5d12e695','{"name":"sequel","parameters":[{"name":"T (°C)","min":180.0,"max":280.0,"step":0.5,"tolerance":2.0},{"name":"solvent","type":"categorical","values":["water","o''clock; --"]},{"name":"passes","type":"integer","min":1.0,"max":8.0,"when":{"solvent":["water"]}},{"name":"humidity","min":0.0,"max":100.0,"context":true}],"objectives":[{"name":"gloss","valid":[0.0,100.0],"goal":"max"},{"name":"heat","goal":"min","formula":"2 * `T (°C)`"}],"outcome_constraints":[{"name":"roughness","max":12.0}],"seed":7,"expire_after":4000000000.0,"learn_from":["films"]}','active',1,0,0,0,'{}',1799410459.8122342,'ec7fe896a3604435',0,0);
INSERT INTO "campaigns" VALUES('3265e7d24252',NULL,'no-name','ada','d937c8b66b9c4fbe98d9cea0c34f0826','{"parameters":[{"name":"x","min":0.0,"max":1.0},{"name":"y","min":0.0,"max":1.0}],"objectives":[{"name":"f","goal":"min"},{"name":"g","goal":"min"}],"strategy":"sobol","seed":7,"expire_after":0.01}','archived',1,3,1,0,'{}',1799410459.8218687,'ec7fe896a3604435',0,1);
INSERT INTO "campaigns" VALUES('0c5d9adf3e38','interrupted',NULL,NULL,'8dc69303b70240a1adc3f5517361ae5f','{"name":"interrupted","parameters":[{"name":"x","min":0.0,"max":1.0},{"name":"y","min":0.0,"max":1.0}],"objectives":[{"name":"f","goal":"min"},{"name":"g","goal":"min"}],"strategy":"sobol","seed":7}','active',1,0,0,0,'{}',1799410460.2559018,'ec7fe896a3604435',0,5);
CREATE TABLE candidates (
	campaign_id TEXT NOT NULL, 
	id INTEGER NOT NULL, 
	parameters JSON NOT NULL, 
	metadata JSON NOT NULL, 
	external_id TEXT, 
	PRIMARY KEY (campaign_id, id), 
	FOREIGN KEY(campaign_id) REFERENCES campaigns (id)
);
INSERT INTO "candidates" VALUES('e04e9383f010',1,'{"x":0.1,"y":0.2}','{}','C1');
INSERT INTO "candidates" VALUES('e04e9383f010',2,'{"x":0.3,"y":0.4}','{"vial":2}','C2');
INSERT INTO "candidates" VALUES('e04e9383f010',3,'{"x":0.9,"y":0.9}','{}','C9');
CREATE TABLE changes (
	campaign_id TEXT NOT NULL, 
	experiment INTEGER NOT NULL, 
	revision BIGINT NOT NULL, 
	action TEXT NOT NULL, 
	status TEXT NOT NULL, 
	parameters JSON NOT NULL, 
	outcomes JSON NOT NULL, 
	sd JSON NOT NULL, 
	at DOUBLE NOT NULL, 
	reason TEXT, 
	"by" TEXT, 
	PRIMARY KEY (campaign_id, experiment, revision), 
	FOREIGN KEY(campaign_id) REFERENCES campaigns (id)
);
INSERT INTO "changes" VALUES('dd84463ccfa6',1,1,'reported','completed','{"T (°C)":190,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":11.1,"roughness":6.0}','{}',1799410458.7600718,NULL,NULL);
INSERT INTO "changes" VALUES('dd84463ccfa6',2,2,'reported','completed','{"T (°C)":200,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":22.2,"roughness":7.0}','{}',1799410458.7600718,NULL,NULL);
INSERT INTO "changes" VALUES('dd84463ccfa6',3,3,'reported','completed','{"T (°C)":210,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":33.3,"roughness":8.0}','{}',1799410458.7600718,NULL,NULL);
INSERT INTO "changes" VALUES('dd84463ccfa6',4,4,'reported','completed','{"T (°C)":220,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":44.4,"roughness":9.0}','{}',1799410458.7600718,NULL,NULL);
INSERT INTO "changes" VALUES('dd84463ccfa6',5,5,'reported','completed','{"T (°C)":230,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":55.5,"roughness":10.0}','{}',1799410458.7600718,NULL,NULL);
INSERT INTO "changes" VALUES('dd84463ccfa6',6,6,'reported','completed','{"T (°C)":240,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":66.6,"roughness":11.0}','{}',1799410458.7600718,NULL,NULL);
INSERT INTO "changes" VALUES('dd84463ccfa6',7,7,'reported','completed','{"T (°C)":250,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":870.0,"roughness":3.0}','{}',1799410458.7600718,NULL,NULL);
INSERT INTO "changes" VALUES('dd84463ccfa6',8,8,'reported','completed','{"T (°C)":255,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":101.0,"roughness":3.0}','{}',1799410458.7600718,NULL,NULL);
INSERT INTO "changes" VALUES('dd84463ccfa6',9,9,'reported','completed','{"T (°C)":260,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":104.0,"roughness":3.0}','{}',1799410458.7600718,NULL,NULL);
INSERT INTO "changes" VALUES('dd84463ccfa6',10,10,'reported','partial','{"T (°C)":265,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":40.0}','{}',1799410458.7600718,NULL,NULL);
INSERT INTO "changes" VALUES('dd84463ccfa6',11,11,'reported','completed','{"T (°C)":270,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":1.0,"roughness":1.0}','{}',1799410458.7600718,NULL,NULL);
INSERT INTO "changes" VALUES('dd84463ccfa6',12,12,'reported','infeasible','{"T (°C)":275,"solvent":"water","passes":2,"humidity":40.5}','{}','{}',1799410458.7600718,NULL,NULL);
INSERT INTO "changes" VALUES('dd84463ccfa6',13,13,'reported','error','{"T (°C)":280,"solvent":"water","passes":2,"humidity":40.5}','{}','{}',1799410458.7600718,NULL,NULL);
INSERT INTO "changes" VALUES('dd84463ccfa6',14,14,'reported','completed','{"T (°C)":190,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":11.1,"roughness":6.0}','{}',1799410458.7600718,NULL,NULL);
INSERT INTO "changes" VALUES('dd84463ccfa6',15,15,'reported','completed','{"T (°C)":185,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":20.0,"roughness":4.0}','{"gloss":2.0}',1799410458.7600718,NULL,NULL);
INSERT INTO "changes" VALUES('dd84463ccfa6',7,17,'corrected','completed','{"T (°C)":250,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":87.0,"roughness":3.0}','{}',1799410458.8049197,'a slip',NULL);
INSERT INTO "changes" VALUES('dd84463ccfa6',8,19,'corrected','completed','{"T (°C)":255,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":101.0,"roughness":3.0}','{}',1799410458.8249309,NULL,NULL);
INSERT INTO "changes" VALUES('dd84463ccfa6',16,22,'reported','completed','{"T (°C)":180.25,"solvent":"water","passes":6,"humidity":45.0}','{"gloss":50.0,"roughness":2.0}','{}',1799410459.2774384,NULL,NULL);
INSERT INTO "changes" VALUES('dd84463ccfa6',17,23,'reported','cancelled','{"T (°C)":180.0,"solvent":"water","passes":8,"humidity":45.0}','{}','{}',1799410459.2774384,NULL,NULL);
INSERT INTO "changes" VALUES('dd84463ccfa6',11,24,'corrected','excluded','{"T (°C)":270,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":1.0,"roughness":1.0}','{}',1799410459.307374,NULL,'ada');
INSERT INTO "changes" VALUES('e04e9383f010',1,1,'reported','completed','{"x":0.1,"y":0.2}','{"f":1.0,"g":2.0}','{}',1799410459.6363175,NULL,NULL);
INSERT INTO "changes" VALUES('e04e9383f010',2,5,'cancelled','cancelled','{"x":0.3,"y":0.4}','{}','{}',1799410459.719578,NULL,NULL);
INSERT INTO "changes" VALUES('e04e9383f010',3,7,'reported','completed','{"x":0.3,"y":0.4}','{"f":0.7,"g":1.1}','{}',1799410459.7616139,NULL,NULL);
INSERT INTO "changes" VALUES('3265e7d24252',1,2,'expired','expired','{"x":0.6504268515855074,"y":0.9173101615160704}','{}','{}',1799410459.919348,NULL,NULL);
CREATE TABLE earlier (
	campaign_id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	source TEXT NOT NULL, 
	size INTEGER NOT NULL, 
	parameters JSON NOT NULL, 
	outcomes JSON NOT NULL, 
	units JSON NOT NULL, 
	digest TEXT NOT NULL, 
	results TEXT NOT NULL, 
	PRIMARY KEY (campaign_id, name), 
	FOREIGN KEY(campaign_id) REFERENCES campaigns (id)
);
INSERT INTO "earlier" VALUES('3191cb24e02e','films','dd84463ccfa6',13,'{"T (°C)":"number","solvent":"category","passes":"number","humidity":"number"}','{"gloss":12,"roughness":12}','{}','a11ef4ee2bf80afc7e8079f14bba6290','{"numbers":{"T (°C)":[190.0,200.0,210.0,220.0,230.0,240.0,250.0,255.0,260.0,265.0,190.0,185.0,180.25],"passes":[2.0,2.0,2.0,2.0,2.0,2.0,2.0,2.0,2.0,2.0,2.0,2.0,6.0],"humidity":[40.5,40.5,40.5,40.5,40.5,40.5,40.5,40.5,40.5,40.5,40.5,40.5,45.0]},"categories":{"solvent":["water","water","water","water","water","water","water","water","water","water","water","water","water"]},"readings":{"gloss":[11.1,22.2,33.3,44.4,55.5,66.6,87.0,101.0,null,40.0,11.1,20.0,50.0],"roughness":[6.0,7.0,8.0,9.0,10.0,11.0,3.0,3.0,3.0,null,6.0,4.0,2.0]},"sd":{"gloss":[null,null,null,null,null,null,null,null,null,null,null,2.0,null]}}');
CREATE TABLE experiments (
	campaign_id TEXT NOT NULL, 
	id INTEGER NOT NULL, 
	status TEXT NOT NULL, 
	parameters JSON NOT NULL, 
	outcomes JSON NOT NULL, 
	sd JSON NOT NULL, 
	predicted JSON NOT NULL, 
	metadata JSON NOT NULL, 
	held JSON NOT NULL, 
	confirmed JSON NOT NULL, 
	created_at DOUBLE NOT NULL, 
	suggested JSON, 
	suggestion INTEGER, 
	strategy TEXT, 
	external_id TEXT, 
	expires_at DOUBLE, 
	PRIMARY KEY (campaign_id, id), 
	FOREIGN KEY(campaign_id) REFERENCES campaigns (id)
);
INSERT INTO "experiments" VALUES('dd84463ccfa6',1,'completed','{"T (°C)":190,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":11.1,"roughness":6.0}','{}','{}','{}','[]','[]',1799410458.7591245,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "experiments" VALUES('dd84463ccfa6',2,'completed','{"T (°C)":200,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":22.2,"roughness":7.0}','{}','{}','{}','[]','[]',1799410458.7592855,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "experiments" VALUES('dd84463ccfa6',3,'completed','{"T (°C)":210,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":33.3,"roughness":8.0}','{}','{}','{}','[]','[]',1799410458.7593734,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "experiments" VALUES('dd84463ccfa6',4,'completed','{"T (°C)":220,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":44.4,"roughness":9.0}','{}','{}','{}','[]','[]',1799410458.7594276,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "experiments" VALUES('dd84463ccfa6',5,'completed','{"T (°C)":230,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":55.5,"roughness":10.0}','{}','{}','{}','[]','[]',1799410458.7594726,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "experiments" VALUES('dd84463ccfa6',6,'completed','{"T (°C)":240,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":66.6,"roughness":11.0}','{}','{}','{}','[]','[]',1799410458.759517,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "experiments" VALUES('dd84463ccfa6',7,'completed','{"T (°C)":250,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":87.0,"roughness":3.0}','{}','{}','{}','[]','[]',1799410458.7595794,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "experiments" VALUES('dd84463ccfa6',8,'completed','{"T (°C)":255,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":101.0,"roughness":3.0}','{}','{}','{}','[]','["gloss"]',1799410458.7596805,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "experiments" VALUES('dd84463ccfa6',9,'completed','{"T (°C)":260,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":104.0,"roughness":3.0}','{}','{}','{}','["gloss"]','[]',1799410458.7597296,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "experiments" VALUES('dd84463ccfa6',10,'partial','{"T (°C)":265,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":40.0}','{}','{}','{}','[]','[]',1799410458.7597711,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "experiments" VALUES('dd84463ccfa6',11,'excluded','{"T (°C)":270,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":1.0,"roughness":1.0}','{}','{}','{}','[]','[]',1799410458.7598114,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "experiments" VALUES('dd84463ccfa6',12,'infeasible','{"T (°C)":275,"solvent":"water","passes":2,"humidity":40.5}','{}','{}','{}','{}','[]','[]',1799410458.7598929,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "experiments" VALUES('dd84463ccfa6',13,'error','{"T (°C)":280,"solvent":"water","passes":2,"humidity":40.5}','{}','{}','{}','{}','[]','[]',1799410458.7599306,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "experiments" VALUES('dd84463ccfa6',14,'completed','{"T (°C)":190,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":11.1,"roughness":6.0}','{}','{}','{}','[]','[]',1799410458.7599809,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "experiments" VALUES('dd84463ccfa6',15,'completed','{"T (°C)":185,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":20.0,"roughness":4.0}','{"gloss":2.0}','{}','{"well":["A",1]}','[]','[]',1799410458.7600279,NULL,NULL,NULL,'A1',NULL);
INSERT INTO "experiments" VALUES('dd84463ccfa6',16,'completed','{"T (°C)":180.25,"solvent":"water","passes":6,"humidity":45.0}','{"gloss":50.0,"roughness":2.0}','{}','{"gloss":[25.502407984488435,42.081896420893116],"roughness":[4.845615053132102,4.093054208346812]}','{}','[]','[]',1799410459.2534354,'{"T (°C)":180.0,"solvent":"water","passes":6,"humidity":45.0}',1,'qnehvi',NULL,NULL);
INSERT INTO "experiments" VALUES('dd84463ccfa6',17,'cancelled','{"T (°C)":180.0,"solvent":"water","passes":8,"humidity":45.0}','{}','{}','{"gloss":[27.43829780578061,44.9426728791108],"roughness":[5.188583046681907,4.456022260142387]}','{}','[]','[]',1799410459.2534354,NULL,1,'qnehvi',NULL,NULL);
INSERT INTO "experiments" VALUES('dd84463ccfa6',18,'pending','{"T (°C)":180.0,"solvent":"water","passes":1,"humidity":45.0}','{}','{}','{"gloss":[17.754059030075016,22.23820534163103],"roughness":[3.969405472897769,2.2425416971798735]}','{}','[]','[]',1799410459.2534354,NULL,1,'qnehvi',NULL,5799410459.2534351);
INSERT INTO "experiments" VALUES('dd84463ccfa6',19,'pending','{"T (°C)":180.0,"solvent":"water","passes":4,"humidity":45.0}','{}','{}','{"gloss":[20.63415228893456,31.724367431115297],"roughness":[4.2609154451558044,2.9640955658189028]}','{}','[]','[]',1799410459.2534354,NULL,1,'qnehvi',NULL,5799410459.2534351);
INSERT INTO "experiments" VALUES('e04e9383f010',1,'completed','{"x":0.1,"y":0.2}','{"f":1.0,"g":2.0}','{}','{}','{}','[]','[]',1799410459.6361849,NULL,NULL,NULL,'C1',NULL);
INSERT INTO "experiments" VALUES('e04e9383f010',2,'cancelled','{"x":0.3,"y":0.4}','{}','{}','{}','{"vial":2}','[]','[]',1799410459.6953881,NULL,1,'sobol','C2',NULL);
INSERT INTO "experiments" VALUES('e04e9383f010',3,'completed','{"x":0.3,"y":0.4}','{"f":0.7,"g":1.1}','{}','{}','{"vial":2}','[]','[]',1799410459.7470658,NULL,2,'sobol','C2',NULL);
INSERT INTO "experiments" VALUES('3265e7d24252',1,'expired','{"x":0.6504268515855074,"y":0.9173101615160704}','{}','{}','{}','{}','[]','[]',1799410459.8444123,NULL,1,'sobol',NULL,NULL);
CREATE TABLE fingerprints (
	campaign_id TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	experiment INTEGER NOT NULL, 
	PRIMARY KEY (campaign_id, digest, experiment), 
	FOREIGN KEY(campaign_id) REFERENCES campaigns (id)
);
INSERT INTO "fingerprints" VALUES('dd84463ccfa6','ba8b854a888847c6cc2b1fdf2af89e5d',9);
INSERT INTO "fingerprints" VALUES('dd84463ccfa6','30f3b45159dadc834e42ff5a3adef6af',5);
INSERT INTO "fingerprints" VALUES('dd84463ccfa6','78fafd97055f703892732163712469af',3);
INSERT INTO "fingerprints" VALUES('dd84463ccfa6','c0889a8327b005f874ceb2a98af745b0',13);
INSERT INTO "fingerprints" VALUES('dd84463ccfa6','9c4c86346463cf0e3d10e3de31a295ec',2);
INSERT INTO "fingerprints" VALUES('dd84463ccfa6','f86573781a6daf162bb91d9fee990ef6',11);
INSERT INTO "fingerprints" VALUES('dd84463ccfa6','66f1b49b62b1a2fa13d838a94d962ee9',8);
INSERT INTO "fingerprints" VALUES('dd84463ccfa6','7bdd795c1947457d84e269ddbfb708ee',15);
INSERT INTO "fingerprints" VALUES('dd84463ccfa6','37eb915655caaf9240d822693e198b1d',12);
INSERT INTO "fingerprints" VALUES('dd84463ccfa6','143dab7517b4a70ff64c612dd0bdf568',10);
INSERT INTO "fingerprints" VALUES('dd84463ccfa6','8bcf708b6d91ea360c7ce54b5c682db5',7);
INSERT INTO "fingerprints" VALUES('dd84463ccfa6','f56051781d84b605f0c866098b211e7b',14);
INSERT INTO "fingerprints" VALUES('dd84463ccfa6','dadec52dd27640819aa4eff121db6046',6);
INSERT INTO "fingerprints" VALUES('dd84463ccfa6','f56051781d84b605f0c866098b211e7b',1);
INSERT INTO "fingerprints" VALUES('dd84463ccfa6','860c670310389a9389bed99b79ff09dd',4);
INSERT INTO "fingerprints" VALUES('dd84463ccfa6','9a6282edc9f3bd1b92422bb38670c14d',7);
INSERT INTO "fingerprints" VALUES('dd84463ccfa6','1cf3cbf5995c171ad5048759ee09d4d7',16);
INSERT INTO "fingerprints" VALUES('dd84463ccfa6','450656566887d754f866b8982cadb030',17);
INSERT INTO "fingerprints" VALUES('dd84463ccfa6','430ba09d8f8c418f3b649e018c490d2e',11);
INSERT INTO "fingerprints" VALUES('e04e9383f010','ac9170feee11ce2eb638ab4fc8c8adc5',1);
INSERT INTO "fingerprints" VALUES('e04e9383f010','ad3a052b1df38ff1d17d4cf77218955e',2);
INSERT INTO "fingerprints" VALUES('e04e9383f010','3eb7ebb3e1fb393e0a540108b24c4fbf',3);
INSERT INTO "fingerprints" VALUES('3265e7d24252','f4f48254eacf8cc9246a9aa78745e77f',1);
CREATE TABLE jobs (
	campaign_id TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	id INTEGER NOT NULL, 
	state TEXT NOT NULL, 
	queue TEXT NOT NULL, 
	request JSON NOT NULL, 
	digest TEXT NOT NULL, 
	station TEXT NOT NULL, 
	notices JSON NOT NULL, 
	attempt INTEGER NOT NULL, 
	tries INTEGER NOT NULL, 
	failures INTEGER NOT NULL, 
	fallback BOOLEAN NOT NULL, 
	created_at DOUBLE NOT NULL, 
	"key" TEXT, 
	result TEXT, 
	"by" TEXT, 
	request_id TEXT, 
	due_at DOUBLE, 
	deadline DOUBLE, 
	started_at DOUBLE, 
	finished_at DOUBLE, failures_elsewhere INTEGER DEFAULT '0' NOT NULL, 
	PRIMARY KEY (campaign_id, kind, id), 
	FOREIGN KEY(campaign_id) REFERENCES campaigns (id)
);
INSERT INTO "jobs" VALUES('dd84463ccfa6','suggestion',1,'ready','gpu','{"count":4,"fixed":{"humidity":45}}','669b9f4b9455a280a311af5567cc7de2','ot2','[]',1,0,0,0,1799410458.8515835,'plate-1',NULL,NULL,'fa6200fe154588ae',NULL,NULL,1799410458.8632612,1799410459.2580261,0);
INSERT INTO "jobs" VALUES('dd84463ccfa6','predictions',1,'ready','gpu','{"points":[{"T (°C)":190,"solvent":"water","passes":2,"humidity":40.5}]}','1000e7ee09386dc2860f959b8a6286b9','','[]',1,0,0,0,1799410459.3601978,NULL,'{"predictions":[{"parameters":{"humidity":40.5,"T (°C)":190,"solvent":"water","passes":2},"predicted":{"gloss":{"mean":17.55327123770266,"sd":6.832903839427653},"roughness":{"mean":5.576455537300635,"sd":0.8006850518558234},"heat":{"mean":380.0,"sd":0.0}},"success":0.9585676316045565}]}',NULL,'b6d665a7ec60e89b',NULL,NULL,1799410459.3666775,1799410459.4424865,0);
INSERT INTO "jobs" VALUES('dd84463ccfa6','insights',1,'ready','gpu','{"points":[]}','5e8defc16945a41d05214c01b8c9d018','','[]',1,0,0,0,1799410459.4607561,NULL,'{"outcomes":{"gloss":{"importance":{"T (°C)":0.9363726771927012,"solvent":0.0,"passes":0.06358919848850587,"humidity":0.000038124318792918756},"results":12,"r2":0.5901097185908815,"rmse":17.091706535457128,"likeness":{}},"roughness":{"importance":{"T (°C)":0.9542214927917604,"solvent":0.0,"passes":0.04566141132375113,"humidity":0.0001170958844885107},"results":12,"r2":0.6081525490200661,"rmse":1.906172748060966,"likeness":{}}}}',NULL,'27549cd1b3432902',NULL,NULL,1799410459.4655037,1799410459.5396497,0);
INSERT INTO "jobs" VALUES('dd84463ccfa6','front',1,'ready','gpu','{"points":[]}','5e8defc16945a41d05214c01b8c9d018','','[]',1,0,0,0,1799410459.5499096,NULL,'{"next":null,"experiments":[{"id":8,"status":"completed","parameters":{"T (°C)":255,"solvent":"water","passes":2,"humidity":40.5},"outcomes":{"gloss":101.0,"roughness":3.0,"heat":510.0},"sd":{},"feasible":true,"flags":[],"held":[],"cheap":false,"suggestion":null,"strategy":null,"suggested":null,"predicted":{"gloss":{"mean":96.84379618243594,"sd":8.271452139215478},"roughness":{"mean":2.813891845623411,"sd":0.8314010095870421}},"external_id":null,"metadata":{}},{"id":7,"status":"completed","parameters":{"T (°C)":250,"solvent":"water","passes":2,"humidity":40.5},"outcomes":{"gloss":87.0,"roughness":3.0,"heat":500.0},"sd":{},"feasible":true,"flags":[],"held":[],"cheap":false,"suggestion":null,"strategy":null,"suggested":null,"predicted":{"gloss":{"mean":88.80182923128515,"sd":7.498781275026339},"roughness":{"mean":3.6136374540867044,"sd":0.9697322801169435}},"external_id":null,"metadata":{}},{"id":6,"status":"completed","parameters":{"T (°C)":240,"solvent":"water","passes":2,"humidity":40.5},"outcomes":{"gloss":66.6,"roughness":11.0,"heat":480.0},"sd":{},"feasible":true,"flags":[],"held":[],"cheap":false,"suggestion":null,"strategy":null,"suggested":null,"predicted":{"gloss":{"mean":67.84438749737035,"sd":7.629658066534636},"roughness":{"mean":10.397262103676901,"sd":0.9880347539970249}},"external_id":null,"metadata":{}},{"id":5,"status":"completed","parameters":{"T (°C)":230,"solvent":"water","passes":2,"humidity":40.5},"outcomes":{"gloss":55.5,"roughness":10.0,"heat":460.0},"sd":{},"feasible":true,"flags":[],"held":[],"cheap":false,"suggestion":null,"strategy":null,"suggested":null,"predicted":{"gloss":{"mean":54.87284868734188,"sd":7.1981435548012636},"roughness":{"mean":10.215495477556109,"sd":0.8435904907785439}},"external_id":null,"metadata":{}},{"id":16,"status":"completed","parameters":{"T (°C)":180.25,"solvent":"water","passes":6,"humidity":45.0},"outcomes":{"gloss":50.0,"roughness":2.0,"heat":360.5},"sd":{},"feasible":true,"flags":[],"held":[],"cheap":false,"suggestion":1,"strategy":"qnehvi","suggested":{"T (°C)":180.0,"solvent":"water","passes":6,"humidity":45.0},"predicted":{"gloss":{"mean":49.61715100038451,"sd":8.2312663231926},"roughness":{"mean":2.1072281547069123,"sd":0.8980325615124966}},"external_id":null,"metadata":{}}],"hypervolume":11464.238309486367,"approximate":false,"reference":{"gloss":2.1099999999999994,"heat":546.95}}',NULL,'92b16d4664cb3449',NULL,NULL,1799410459.5544045,1799410459.6090851,0);
INSERT INTO "jobs" VALUES('e04e9383f010','suggestion',1,'ready','cpu','{}','2afb9b83f9314e5d029766197f539792','','[]',1,0,0,0,1799410459.6510987,NULL,NULL,NULL,'8a9f6563a885c968',NULL,NULL,1799410459.6650546,1799410459.7059016,0);
INSERT INTO "jobs" VALUES('e04e9383f010','suggestion',2,'ready','cpu','{}','2afb9b83f9314e5d029766197f539792','','[]',1,0,0,0,1799410459.7274375,NULL,NULL,NULL,'72b9b63cac98ea80',NULL,NULL,1799410459.7314422,1799410459.7500181,0);
INSERT INTO "jobs" VALUES('e04e9383f010','suggestion',3,'refused','cpu','{}','2afb9b83f9314e5d029766197f539792','','[]',1,0,0,0,1799410459.7684073,NULL,'{"type":"about:blank","title":"Conflict","status":409,"code":"space_exhausted","detail":"every recipe that this request allows has been suggested or run","field":null,"given":null,"allowed":null,"errors":[{"detail":"every recipe that this request allows has been suggested or run","code":"space_exhausted","field":null,"given":null,"allowed":null,"row":null}]}',NULL,'41d191b8b88160a1',NULL,NULL,1799410459.7725742,1799410459.7863469,0);
INSERT INTO "jobs" VALUES('3265e7d24252','suggestion',1,'ready','cpu','{}','2afb9b83f9314e5d029766197f539792','','[]',1,0,0,0,1799410459.8291071,NULL,NULL,NULL,'29b26b39a53d0934',NULL,NULL,1799410459.8331668,1799410459.8465285,0);
INSERT INTO "jobs" VALUES('0c5d9adf3e38','suggestion',1,'failed','cpu','{"count":2}','a77249b5fb1a65d1fdf4ae4966b7d74b','','[]',2,2,3,0,1799410460.4962988,'failed','{"type":"about:blank","title":"Service Unavailable","status":503,"code":"job_failed","detail":"3 attempts failed, the last because its worker died; ask again to retry","field":null,"given":null,"allowed":null,"errors":[{"detail":"3 attempts failed, the last because its worker died; ask again to retry","code":"job_failed","field":null,"given":null,"allowed":null,"row":null}]}','robot',NULL,NULL,NULL,NULL,1799410460.5074904,0);
INSERT INTO "jobs" VALUES('0c5d9adf3e38','suggestion',2,'cancelled','cpu','{"count":2}','a77249b5fb1a65d1fdf4ae4966b7d74b','','[]',0,0,0,0,1799410460.5086272,'cancelled',NULL,'robot',NULL,NULL,NULL,NULL,1799410460.509651,0);
INSERT INTO "jobs" VALUES('0c5d9adf3e38','suggestion',3,'running','cpu','{"count":2}','a77249b5fb1a65d1fdf4ae4966b7d74b','','[]',1,0,0,0,1799410460.5130985,'running',NULL,'robot',NULL,1799410475.5137911,NULL,1799410460.5137911,NULL,0);
INSERT INTO "jobs" VALUES('0c5d9adf3e38','suggestion',4,'queued','cpu','{"count":2}','a77249b5fb1a65d1fdf4ae4966b7d74b','','[]',0,0,0,0,1799410460.514636,'queued',NULL,'robot',NULL,1799410461.5146396,1799410520.5143147,NULL,NULL,0);
INSERT INTO "jobs" VALUES('0c5d9adf3e38','suggestion',5,'queued','cpu','{"count":2}','a77249b5fb1a65d1fdf4ae4966b7d74b','','["This batch is a fallback from the cpu queue: the request''s deadline passed."]',1,0,0,1,1799410460.5158563,'fallback',NULL,'robot',NULL,1799410461.5165103,NULL,NULL,NULL,0);
CREATE TABLE receipts (
	campaign_id TEXT NOT NULL, 
	endpoint TEXT NOT NULL, 
	station TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	reply TEXT NOT NULL, 
	PRIMARY KEY (campaign_id, endpoint, station, "key"), 
	FOREIGN KEY(campaign_id) REFERENCES campaigns (id)
);
INSERT INTO "receipts" VALUES('dd84463ccfa6','Receipt','ot2','run-1','3159a294328c76bedc2c1ebfdd7212d3','{"results":[{"row":1,"experiment":16,"action":"closed","status":"completed"},{"row":2,"experiment":17,"action":"closed","status":"cancelled"}],"skipped":[],"notices":[],"dry_run":false}');
INSERT INTO "receipts" VALUES('e04e9383f010','PoolReceipt','','stock','cf4f5969d05e8e7b5f1a729ca45180da','{"results":[{"row":1,"experiment":1,"action":"created","status":"completed"}],"skipped":[],"notices":[],"dry_run":false,"added":2,"pool_size":2}');
CREATE TABLE states (
	campaign_id TEXT NOT NULL, 
	strategy TEXT NOT NULL, 
	state JSON NOT NULL, 
	PRIMARY KEY (campaign_id, strategy), 
	FOREIGN KEY(campaign_id) REFERENCES campaigns (id)
);
INSERT INTO "states" VALUES('dd84463ccfa6','qnehvi','{"averaged 210e23ddf2044d69":{"gloss":[11,null,[[-0.4245,-0.0074,-0.7856,-0.7289,0.9706,0.7674,0.7538,1.7355,-0.7322,-0.7282],[-1.7603,0.1268,-0.6375,0.2099,1.0879,1.1488,-0.3863,-0.735,-1.0445,-0.828],[-0.5556,1.0469,-0.0586,1.6349,-0.3047,1.718,-1.1331,0.313,-1.2821,-1.046],[0.7226,-0.5179,0.0251,-0.4799,-0.6356,1.0926,-0.0041,-0.7541,-0.6356,0.932],[0.034,0.7158,-0.6449,0.6454,-0.633,1.4747,-1.3357,-1.3667,-0.7678,1.618],[-1.0792,-0.2576,-1.1784,-0.0374,-2.2533,1.4603,0.3372,-0.4372,-0.0387,0.3295],[0.6738,0.817,-1.3105,-0.6322,-0.3688,1.5996,0.6723,-0.9899,0.5617,2.1727],[-0.7531,0.752,0.2529,0.7261,-1.4506,1.2462,1.4208,1.7607,-2.3795,-0.1339]]],"roughness":[11,null,[[-0.9663,2.0262,-0.7876,1.4856,2.4757,0.041,-0.2315,0.5398,0.1844,0.3069],[-0.7597,0.9542,-1.38,-0.2125,-0.6497,1.335,0.6822,0.3291,-1.2634,0.466],[-0.5777,0.5872,-1.4307,0.1815,-1.5569,0.1949,-0.302,-0.4079,-1.2539,-0.2313],[0.1252,0.9054,-1.6393,0.3299,0.5673,0.9745,-0.3707,-0.0461,-0.129,-0.683],[0.3348,-0.5171,-1.6192,-0.1057,1.1365,0.3924,0.8289,-0.2383,0.0708,-0.8326],[-0.9683,-0.3275,-2.3264,2.4335,0.4206,0.1888,0.8236,2.5457,0.1982,0.134],[0.3676,1.0652,-0.2649,-0.8421,0.4605,1.1009,1.6831,0.0197,-0.5494,0.0726],[-1.3231,0.5163,-1.0848,-0.0313,2.1779,0.3308,-1.074,-0.0474,-1.1678,-0.3945]]],"":[13,null,[[1.5007,-0.2954,-1.7465,0.4941,3.1373,1.0372,-1.1087,-0.483,-0.6318,0.0001],[-0.2084,2.6038,-0.4097,-1.4767,1.1631,-1.4996,-0.1826,-0.7484,1.0745,-0.8175],[-0.9839,0.2206,-0.257,-0.1924,-2.0053,0.4625,-0.0506,-1.5837,-1.4513,-0.4176],[1.5274,-0.5899,-1.1293,0.397,0.3989,1.1758,-0.1194,0.1858,-1.3909,-0.8349],[-0.6549,0.0189,-1.9124,1.1325,0.5905,0.421,-0.4491,0.4336,-2.0671,-0.0327],[-0.8726,-1.5004,-3.4521,-0.2622,-0.5135,2.2566,1.1278,1.1977,-0.6369,-0.3784],[0.6837,0.6421,0.4327,-1.7447,-1.0984,-0.759,0.0221,0.6395,0.4645,-0.381],[-0.3055,1.4289,0.0988,0.0359,-0.5936,0.6003,-0.4521,-1.5406,-0.133,-1.9956]]]},"210e23ddf2044d69":{"gloss":{"raw":[-0.4697631941601229,0.2047189562170415,0.2047189562170415,0.20471895621705027,0.20471895621704994,0.36715145425893575,0.0,0.0,4.5977250563221183e-17,1.0428503379218611e-16,-0.27595000357818356,0.0,0.0,-2.8099508997199196e-17,-7.178089666394869e-17,0.4423595730688181,9.162133225275367e-15,9.162133225275368e-15,-1.508282177947051e-16,1.980942407693516e-16,-0.0198501695128655,-0.004282909097122821,-0.004282909097122824,-0.0013425273569444296,-0.00029035578529270235,-3.5567403525080183,-5.719010584573751,-8.09972577630242,-0.8010970899922696,0.5431576392366604,0.6281140728475314,-3.768535886639441],"asinh":null,"cold_at":12},"roughness":{"raw":[-0.5161379908132664,0.2047189498196222,0.2047189498196222,0.20471894981961936,0.20471894981961936,0.12594393020667555,0.0,0.0,-5.7759157426567926e-18,7.194255917023954e-18,-0.01898591685089896,0.0,0.0,1.3202894321730387e-18,-7.031515440829734e-18,0.3363080477119406,-2.0307755580081683e-15,-2.0307755580081683e-15,-7.321740137749906e-17,3.2338329917913554e-17,0.001225331603691298,-0.005022280628001109,-0.005022280628001107,-0.0014563605505883545,-0.0003918310823212587,-3.5506522381234302,-5.351534016334078,-8.11935807016857,-0.439967952796486,0.16591589097118598,0.5077382913896681,-1.741874350267197],"asinh":null,"cold_at":12},"":{"raw":[-0.12598570637110398,0.20460583864429188,0.20460583864429188,0.20460583864429216,0.2046058386442923,0.09440790249212078,0.0,0.0,2.5043683765485252e-17,6.088715966572477e-19,-0.1296810208994749,0.0,0.0,-1.4769601472173702e-17,-8.40500793504841e-19,0.21080357572926028,4.3578803033274467e-16,4.3578803033274467e-16,1.719387896080828e-16,-6.638977585182311e-18,0.025880486578823716,-0.0068835458638480205,-0.0068835458638480205,-0.0022076209347552055,-0.00045322708416542897,-3.230214922834635,-5.326586689397096,-8.079129972629458,-0.36405455218922267,-0.42724403167932057,0.3298114254083774,-0.5262635566368383],"asinh":null,"cold_at":14}}}');
INSERT INTO "states" VALUES('e04e9383f010','sobol','{"position":2}');
INSERT INTO "states" VALUES('3265e7d24252','sobol','{"position":1}');
CREATE TABLE versions (
	campaign_id TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	spec TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	"by" TEXT, 
	PRIMARY KEY (campaign_id, version), 
	FOREIGN KEY(campaign_id) REFERENCES campaigns (id)
);
INSERT INTO "versions" VALUES('dd84463ccfa6',1,'{"name":"films","parameters":[{"name":"T (°C)","min":180.0,"max":280.0,"step":0.5,"tolerance":2.0},{"name":"solvent","type":"categorical","values":["water","o''clock; --"]},{"name":"passes","type":"integer","min":1.0,"max":8.0,"when":{"solvent":["water"]}},{"name":"humidity","min":0.0,"max":100.0,"context":true}],"objectives":[{"name":"gloss","valid":[0.0,100.0],"goal":"max"},{"name":"heat","goal":"min","formula":"2 * `T (°C)`"}],"outcome_constraints":[{"name":"roughness","max":12.0}],"seed":7,"initial":4,"expire_after":4000000000.0}',1799410458.7306109,NULL);
INSERT INTO "versions" VALUES('dd84463ccfa6',2,'{"name":"films","parameters":[{"name":"T (°C)","min":180.0,"max":280.0,"step":0.5,"tolerance":2.0},{"name":"solvent","type":"categorical","values":["water","o''clock; --"]},{"name":"passes","type":"integer","min":1.0,"max":8.0,"when":{"solvent":["water"]}},{"name":"humidity","min":0.0,"max":100.0,"context":true}],"objectives":[{"name":"gloss","valid":[0.0,100.0],"goal":"max"},{"name":"heat","goal":"min","formula":"2 * `T (°C)`"}],"outcome_constraints":[{"name":"roughness","max":12.0}],"seed":7,"initial":4,"budget":500,"expire_after":4000000000.0}',1799410459.3442023,'ada');
INSERT INTO "versions" VALUES('e04e9383f010',1,'{"name":"shelf","parameters":[{"name":"x","min":0.0,"max":1.0},{"name":"y","min":0.0,"max":1.0}],"objectives":[{"name":"f","goal":"min"},{"name":"g","goal":"min"}],"strategy":"sobol","seed":7}',1799410459.6225224,NULL);
INSERT INTO "versions" VALUES('3191cb24e02e',1,'{"name":"sequel","parameters":[{"name":"T (°C)","min":180.0,"max":280.0,"step":0.5,"tolerance":2.0},{"name":"solvent","type":"categorical","values":["water","o''clock; --"]},{"name":"passes","type":"integer","min":1.0,"max":8.0,"when":{"solvent":["water"]}},{"name":"humidity","min":0.0,"max":100.0,"context":true}],"objectives":[{"name":"gloss","valid":[0.0,100.0],"goal":"max"},{"name":"heat","goal":"min","formula":"2 * `T (°C)`"}],"outcome_constraints":[{"name":"roughness","max":12.0}],"seed":7,"expire_after":4000000000.0,"learn_from":["films"]}',1799410459.8122342,NULL);
INSERT INTO "versions" VALUES('3265e7d24252',1,'{"parameters":[{"name":"x","min":0.0,"max":1.0},{"name":"y","min":0.0,"max":1.0}],"objectives":[{"name":"f","goal":"min"},{"name":"g","goal":"min"}],"strategy":"sobol","seed":7,"expire_after":0.01}',1799410459.8218687,NULL);
INSERT INTO "versions" VALUES('0c5d9adf3e38',1,'{"name":"interrupted","parameters":[{"name":"x","min":0.0,"max":1.0},{"name":"y","min":0.0,"max":1.0}],"objectives":[{"name":"f","goal":"min"},{"name":"g","goal":"min"}],"strategy":"sobol","seed":7}',1799410460.2559018,NULL);
CREATE TABLE workers (
	id TEXT NOT NULL, 
	queue TEXT NOT NULL, 
	device TEXT NOT NULL, 
	seen_at DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "workers" VALUES('9da3da00e2fc6ec7','cpu','cpu',1799410456.6386342);
INSERT INTO "workers" VALUES('8c394abb9b0e4aec','gpu','cpu',1799410458.6451974);
CREATE TABLE writes (
	campaign_id TEXT NOT NULL, 
	part TEXT NOT NULL, 
	number BIGINT NOT NULL, 
	token TEXT NOT NULL, 
	ids JSON, 
	PRIMARY KEY (campaign_id, part, number), 
	FOREIGN KEY(campaign_id) REFERENCES campaigns (id)
);
INSERT INTO "writes" VALUES('dd84463ccfa6','experiments',1,'b9a3afa9116a58f7','[1,2,3,4,5,6,7,8,9,10,11,12,13,14,15]');
INSERT INTO "writes" VALUES('dd84463ccfa6','experiments',2,'af17c96fdbb35407','[7,8,9]');
INSERT INTO "writes" VALUES('dd84463ccfa6','experiments',3,'999de34108ff7684','[7]');
INSERT INTO "writes" VALUES('dd84463ccfa6','experiments',4,'1d8cb4e3a56e59d4','[7]');
INSERT INTO "writes" VALUES('dd84463ccfa6','experiments',5,'262d47f8ca395134','[8]');
INSERT INTO "writes" VALUES('dd84463ccfa6','experiments',6,'bf3ff181b55f2565','[8]');
INSERT INTO "writes" VALUES('dd84463ccfa6','experiments',7,'edb8ea44b261011c','[16,17,18,19]');
INSERT INTO "writes" VALUES('dd84463ccfa6','experiments',8,'1db26cf26b01c3e9','[16,17]');
INSERT INTO "writes" VALUES('dd84463ccfa6','experiments',9,'61e07393dc66e78a','[11]');
INSERT INTO "writes" VALUES('e04e9383f010','experiments',1,'97e5429eb4fc93cc','[1]');
INSERT INTO "writes" VALUES('e04e9383f010','candidates',1,'ac5d07cc8fdf5749','[1,2]');
INSERT INTO "writes" VALUES('e04e9383f010','experiments',2,'cbc443684d29bf86','[2]');
INSERT INTO "writes" VALUES('e04e9383f010','experiments',3,'53d2058db31dab0a','[2]');
INSERT INTO "writes" VALUES('e04e9383f010','experiments',4,'2cd81cb460fd1bdb','[3]');
INSERT INTO "writes" VALUES('e04e9383f010','experiments',5,'01d23b0fd0b01e09','[3]');
INSERT INTO "writes" VALUES('e04e9383f010','candidates',2,'3c4273907d7db4bc','[3]');
INSERT INTO "writes" VALUES('3265e7d24252','experiments',1,'a37d8a85f92b08c4','[1]');
INSERT INTO "writes" VALUES('3265e7d24252','experiments',2,'a4aaacdc4dec3f1d','[1]');
CREATE UNIQUE INDEX campaigns_by_key ON campaigns ("key");
CREATE UNIQUE INDEX campaigns_by_name ON campaigns (name);
CREATE INDEX candidates_by_external_id ON candidates (campaign_id, external_id);
CREATE INDEX experiments_by_expiry ON experiments (expires_at);
CREATE INDEX experiments_by_external_id ON experiments (campaign_id, external_id);
CREATE INDEX experiments_by_status ON experiments (campaign_id, status);
CREATE INDEX experiments_by_suggestion ON experiments (campaign_id, suggestion);
CREATE UNIQUE INDEX jobs_by_key ON jobs (campaign_id, kind, station, "key");
CREATE INDEX jobs_by_state ON jobs (state, campaign_id);
COMMIT;
