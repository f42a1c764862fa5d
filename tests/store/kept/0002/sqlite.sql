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
INSERT INTO "campaigns" VALUES('b905eddd58b1','films',NULL,NULL,'6417e7bcd5af7067d2c12537e6271d9d','{"name":"films","parameters":[{"name":"T (°C)","min":180.0,"max":280.0,"step":0.5,"tolerance":2.0},{"name":"solvent","type":"categorical","values":["water","o''clock; --"]},{"name":"passes","type":"integer","min":1.0,"max":8.0,"when":{"solvent":["water"]}},{"name":"humidity","min":0.0,"max":100.0,"context":true}],"objectives":[{"name":"gloss","valid":[0.0,100.0],"goal":"max"},{"name":"heat","goal":"min","formula":"2 * `T (°C)`"}],"outcome_constraints":[{"name":"roughness","max":12.0}],"seed":7,"initial":4,"budget":500,"expire_after":4000000000.0}','active',2,26,19,0,'{"roughness":11.0}',1799179831.6457117,'061bcf15528bc53f',0,1);
INSERT INTO "campaigns" VALUES('bcb8de3507ec','shelf',NULL,NULL,'92f0647a4fb62aa419b4b1f34e639663','{"name":"shelf","parameters":[{"name":"x","min":0.0,"max":1.0},{"name":"y","min":0.0,"max":1.0}],"objectives":[{"name":"f","goal":"min"},{"name":"g","goal":"min"}],"strategy":"sobol","seed":7}','active',1,8,3,3,'{"f":1.0,"g":2.0}',1799179835.3699923,'061bcf15528bc53f',0,3);
INSERT INTO "campaigns" VALUES('ba2d127b345a',NULL,'no-name','ada','d937c8b66b9c4fbe98d9cea0c34f0826','{"parameters":[{"name":"x","min":0.0,"max":1.0},{"name":"y","min":0.0,"max":1.0}],"objectives":[{"name":"f","goal":"min"},{"name":"g","goal":"min"}],"strategy":"sobol","seed":7,"expire_after":0.01}','archived',1,3,1,0,'{}',1799179836.3385367,'061bcf15528bc53f',0,1);
INSERT INTO "campaigns" VALUES('99dc698b7c61','interrupted',NULL,NULL,'8dc69303b70240a1adc3f5517361ae5f','{"name":"interrupted","parameters":[{"name":"x","min":0.0,"max":1.0},{"name":"y","min":0.0,"max":1.0}],"objectives":[{"name":"f","goal":"min"},{"name":"g","goal":"min"}],"strategy":"sobol","seed":7}','active',1,0,0,0,'{}',1799179839.0787215,'061bcf15528bc53f',0,5);
CREATE TABLE candidates (
	campaign_id TEXT NOT NULL, 
	id INTEGER NOT NULL, 
	parameters JSON NOT NULL, 
	metadata JSON NOT NULL, 
	external_id TEXT, 
	PRIMARY KEY (campaign_id, id), 
	FOREIGN KEY(campaign_id) REFERENCES campaigns (id)
);
INSERT INTO "candidates" VALUES('bcb8de3507ec',1,'{"x":0.1,"y":0.2}','{}','C1');
INSERT INTO "candidates" VALUES('bcb8de3507ec',2,'{"x":0.3,"y":0.4}','{"vial":2}','C2');
INSERT INTO "candidates" VALUES('bcb8de3507ec',3,'{"x":0.9,"y":0.9}','{}','C9');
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
INSERT INTO "changes" VALUES('b905eddd58b1',1,1,'reported','completed','{"T (°C)":190,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":11.1,"roughness":6.0}','{}',1799179831.8443155,NULL,NULL);
INSERT INTO "changes" VALUES('b905eddd58b1',2,2,'reported','completed','{"T (°C)":200,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":22.2,"roughness":7.0}','{}',1799179831.8443155,NULL,NULL);
INSERT INTO "changes" VALUES('b905eddd58b1',3,3,'reported','completed','{"T (°C)":210,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":33.3,"roughness":8.0}','{}',1799179831.8443155,NULL,NULL);
INSERT INTO "changes" VALUES('b905eddd58b1',4,4,'reported','completed','{"T (°C)":220,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":44.4,"roughness":9.0}','{}',1799179831.8443155,NULL,NULL);
INSERT INTO "changes" VALUES('b905eddd58b1',5,5,'reported','completed','{"T (°C)":230,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":55.5,"roughness":10.0}','{}',1799179831.8443155,NULL,NULL);
INSERT INTO "changes" VALUES('b905eddd58b1',6,6,'reported','completed','{"T (°C)":240,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":66.6,"roughness":11.0}','{}',1799179831.8443155,NULL,NULL);
INSERT INTO "changes" VALUES('b905eddd58b1',7,7,'reported','completed','{"T (°C)":250,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":870.0,"roughness":3.0}','{}',1799179831.8443155,NULL,NULL);
INSERT INTO "changes" VALUES('b905eddd58b1',8,8,'reported','completed','{"T (°C)":255,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":101.0,"roughness":3.0}','{}',1799179831.8443155,NULL,NULL);
INSERT INTO "changes" VALUES('b905eddd58b1',9,9,'reported','completed','{"T (°C)":260,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":104.0,"roughness":3.0}','{}',1799179831.8443155,NULL,NULL);
INSERT INTO "changes" VALUES('b905eddd58b1',10,10,'reported','partial','{"T (°C)":265,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":40.0}','{}',1799179831.8443155,NULL,NULL);
INSERT INTO "changes" VALUES('b905eddd58b1',11,11,'reported','completed','{"T (°C)":270,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":1.0,"roughness":1.0}','{}',1799179831.8443155,NULL,NULL);
INSERT INTO "changes" VALUES('b905eddd58b1',12,12,'reported','infeasible','{"T (°C)":275,"solvent":"water","passes":2,"humidity":40.5}','{}','{}',1799179831.8443155,NULL,NULL);
INSERT INTO "changes" VALUES('b905eddd58b1',13,13,'reported','error','{"T (°C)":280,"solvent":"water","passes":2,"humidity":40.5}','{}','{}',1799179831.8443155,NULL,NULL);
INSERT INTO "changes" VALUES('b905eddd58b1',14,14,'reported','completed','{"T (°C)":190,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":11.1,"roughness":6.0}','{}',1799179831.8443155,NULL,NULL);
INSERT INTO "changes" VALUES('b905eddd58b1',15,15,'reported','completed','{"T (°C)":185,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":20.0,"roughness":4.0}','{"gloss":2.0}',1799179831.8443155,NULL,NULL);
INSERT INTO "changes" VALUES('b905eddd58b1',7,17,'corrected','completed','{"T (°C)":250,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":87.0,"roughness":3.0}','{}',1799179832.0927377,'a slip',NULL);
INSERT INTO "changes" VALUES('b905eddd58b1',8,19,'corrected','completed','{"T (°C)":255,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":101.0,"roughness":3.0}','{}',1799179832.2289348,NULL,NULL);
INSERT INTO "changes" VALUES('b905eddd58b1',16,22,'reported','completed','{"T (°C)":180.25,"solvent":"water","passes":6,"humidity":45.0}','{"gloss":50.0,"roughness":2.0}','{}',1799179833.8293707,NULL,NULL);
INSERT INTO "changes" VALUES('b905eddd58b1',17,23,'reported','cancelled','{"T (°C)":180.0,"solvent":"water","passes":8,"humidity":45.0}','{}','{}',1799179833.8293707,NULL,NULL);
INSERT INTO "changes" VALUES('b905eddd58b1',11,24,'corrected','excluded','{"T (°C)":270,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":1.0,"roughness":1.0}','{}',1799179834.0880945,NULL,'ada');
INSERT INTO "changes" VALUES('bcb8de3507ec',1,1,'reported','completed','{"x":0.1,"y":0.2}','{"f":1.0,"g":2.0}','{}',1799179835.4768882,NULL,NULL);
INSERT INTO "changes" VALUES('bcb8de3507ec',2,5,'cancelled','cancelled','{"x":0.3,"y":0.4}','{}','{}',1799179835.841063,NULL,NULL);
INSERT INTO "changes" VALUES('bcb8de3507ec',3,7,'reported','completed','{"x":0.3,"y":0.4}','{"f":0.7,"g":1.1}','{}',1799179836.0935683,NULL,NULL);
INSERT INTO "changes" VALUES('ba2d127b345a',1,2,'expired','expired','{"x":0.6504268515855074,"y":0.9173101615160704}','{}','{}',1799179836.7105224,NULL,NULL);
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
INSERT INTO "experiments" VALUES('b905eddd58b1',1,'completed','{"T (°C)":190,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":11.1,"roughness":6.0}','{}','{}','{}','[]','[]',1799179831.8408794,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "experiments" VALUES('b905eddd58b1',2,'completed','{"T (°C)":200,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":22.2,"roughness":7.0}','{}','{}','{}','[]','[]',1799179831.8411686,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "experiments" VALUES('b905eddd58b1',3,'completed','{"T (°C)":210,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":33.3,"roughness":8.0}','{}','{}','{}','[]','[]',1799179831.8412526,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "experiments" VALUES('b905eddd58b1',4,'completed','{"T (°C)":220,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":44.4,"roughness":9.0}','{}','{}','{}','[]','[]',1799179831.8412995,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "experiments" VALUES('b905eddd58b1',5,'completed','{"T (°C)":230,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":55.5,"roughness":10.0}','{}','{}','{}','[]','[]',1799179831.8413422,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "experiments" VALUES('b905eddd58b1',6,'completed','{"T (°C)":240,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":66.6,"roughness":11.0}','{}','{}','{}','[]','[]',1799179831.8413785,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "experiments" VALUES('b905eddd58b1',7,'completed','{"T (°C)":250,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":87.0,"roughness":3.0}','{}','{}','{}','[]','[]',1799179831.8438571,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "experiments" VALUES('b905eddd58b1',8,'completed','{"T (°C)":255,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":101.0,"roughness":3.0}','{}','{}','{}','[]','["gloss"]',1799179831.8439391,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "experiments" VALUES('b905eddd58b1',9,'completed','{"T (°C)":260,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":104.0,"roughness":3.0}','{}','{}','{}','["gloss"]','[]',1799179831.8439865,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "experiments" VALUES('b905eddd58b1',10,'partial','{"T (°C)":265,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":40.0}','{}','{}','{}','[]','[]',1799179831.8440237,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "experiments" VALUES('b905eddd58b1',11,'excluded','{"T (°C)":270,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":1.0,"roughness":1.0}','{}','{}','{}','[]','[]',1799179831.8440592,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "experiments" VALUES('b905eddd58b1',12,'infeasible','{"T (°C)":275,"solvent":"water","passes":2,"humidity":40.5}','{}','{}','{}','{}','[]','[]',1799179831.8440995,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "experiments" VALUES('b905eddd58b1',13,'error','{"T (°C)":280,"solvent":"water","passes":2,"humidity":40.5}','{}','{}','{}','{}','[]','[]',1799179831.8441358,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "experiments" VALUES('b905eddd58b1',14,'completed','{"T (°C)":190,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":11.1,"roughness":6.0}','{}','{}','{}','[]','[]',1799179831.8441749,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "experiments" VALUES('b905eddd58b1',15,'completed','{"T (°C)":185,"solvent":"water","passes":2,"humidity":40.5}','{"gloss":20.0,"roughness":4.0}','{"gloss":2.0}','{}','{"well":["A",1]}','[]','[]',1799179831.844213,NULL,NULL,NULL,'A1',NULL);
INSERT INTO "experiments" VALUES('b905eddd58b1',16,'completed','{"T (°C)":180.25,"solvent":"water","passes":6,"humidity":45.0}','{"gloss":50.0,"roughness":2.0}','{}','{"gloss":[22.57083819250527,40.24652316496822],"roughness":[4.9072412319116365,3.8363697860254833]}','{}','[]','[]',1799179833.633234,'{"T (°C)":180.0,"solvent":"water","passes":6,"humidity":45.0}',1,'qnehvi',NULL,NULL);
INSERT INTO "experiments" VALUES('b905eddd58b1',17,'cancelled','{"T (°C)":180.0,"solvent":"water","passes":8,"humidity":45.0}','{}','{}','{"gloss":[26.889944344070642,50.97734994492605],"roughness":[5.056825684308154,4.759324916533219]}','{}','[]','[]',1799179833.633234,NULL,1,'qnehvi',NULL,NULL);
INSERT INTO "experiments" VALUES('b905eddd58b1',18,'pending','{"T (°C)":180.0,"solvent":"o''clock; --","humidity":45.0}','{}','{}','{"gloss":[32.591381965791044,66.35869201977471],"roughness":[5.16586650826092,6.376216965588039]}','{}','[]','[]',1799179833.633234,NULL,1,'qnehvi',NULL,5799179833.633234);
INSERT INTO "experiments" VALUES('b905eddd58b1',19,'pending','{"T (°C)":217.0,"solvent":"water","passes":6,"humidity":45.0}','{}','{}','{"gloss":[38.61084116532061,39.27502226081952],"roughness":[7.995470139687816,3.6489663389413143]}','{}','[]','[]',1799179833.633234,NULL,1,'qnehvi',NULL,5799179833.633234);
INSERT INTO "experiments" VALUES('bcb8de3507ec',1,'completed','{"x":0.1,"y":0.2}','{"f":1.0,"g":2.0}','{}','{}','{}','[]','[]',1799179835.4766929,NULL,NULL,NULL,'C1',NULL);
INSERT INTO "experiments" VALUES('bcb8de3507ec',2,'cancelled','{"x":0.3,"y":0.4}','{}','{}','{}','{"vial":2}','[]','[]',1799179835.6867588,NULL,1,'sobol','C2',NULL);
INSERT INTO "experiments" VALUES('bcb8de3507ec',3,'completed','{"x":0.3,"y":0.4}','{"f":0.7,"g":1.1}','{}','{}','{"vial":2}','[]','[]',1799179836.0097761,NULL,2,'sobol','C2',NULL);
INSERT INTO "experiments" VALUES('ba2d127b345a',1,'expired','{"x":0.6504268515855074,"y":0.9173101615160704}','{}','{}','{}','{}','[]','[]',1799179836.4494338,NULL,1,'sobol',NULL,NULL);
CREATE TABLE fingerprints (
	campaign_id TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	experiment INTEGER NOT NULL, 
	PRIMARY KEY (campaign_id, digest, experiment), 
	FOREIGN KEY(campaign_id) REFERENCES campaigns (id)
);
INSERT INTO "fingerprints" VALUES('b905eddd58b1','ba8b854a888847c6cc2b1fdf2af89e5d',9);
INSERT INTO "fingerprints" VALUES('b905eddd58b1','8bcf708b6d91ea360c7ce54b5c682db5',7);
INSERT INTO "fingerprints" VALUES('b905eddd58b1','860c670310389a9389bed99b79ff09dd',4);
INSERT INTO "fingerprints" VALUES('b905eddd58b1','f56051781d84b605f0c866098b211e7b',14);
INSERT INTO "fingerprints" VALUES('b905eddd58b1','30f3b45159dadc834e42ff5a3adef6af',5);
INSERT INTO "fingerprints" VALUES('b905eddd58b1','143dab7517b4a70ff64c612dd0bdf568',10);
INSERT INTO "fingerprints" VALUES('b905eddd58b1','f56051781d84b605f0c866098b211e7b',1);
INSERT INTO "fingerprints" VALUES('b905eddd58b1','f86573781a6daf162bb91d9fee990ef6',11);
INSERT INTO "fingerprints" VALUES('b905eddd58b1','dadec52dd27640819aa4eff121db6046',6);
INSERT INTO "fingerprints" VALUES('b905eddd58b1','7bdd795c1947457d84e269ddbfb708ee',15);
INSERT INTO "fingerprints" VALUES('b905eddd58b1','66f1b49b62b1a2fa13d838a94d962ee9',8);
INSERT INTO "fingerprints" VALUES('b905eddd58b1','9c4c86346463cf0e3d10e3de31a295ec',2);
INSERT INTO "fingerprints" VALUES('b905eddd58b1','78fafd97055f703892732163712469af',3);
INSERT INTO "fingerprints" VALUES('b905eddd58b1','37eb915655caaf9240d822693e198b1d',12);
INSERT INTO "fingerprints" VALUES('b905eddd58b1','c0889a8327b005f874ceb2a98af745b0',13);
INSERT INTO "fingerprints" VALUES('b905eddd58b1','9a6282edc9f3bd1b92422bb38670c14d',7);
INSERT INTO "fingerprints" VALUES('b905eddd58b1','450656566887d754f866b8982cadb030',17);
INSERT INTO "fingerprints" VALUES('b905eddd58b1','1cf3cbf5995c171ad5048759ee09d4d7',16);
INSERT INTO "fingerprints" VALUES('b905eddd58b1','430ba09d8f8c418f3b649e018c490d2e',11);
INSERT INTO "fingerprints" VALUES('bcb8de3507ec','ac9170feee11ce2eb638ab4fc8c8adc5',1);
INSERT INTO "fingerprints" VALUES('bcb8de3507ec','ad3a052b1df38ff1d17d4cf77218955e',2);
INSERT INTO "fingerprints" VALUES('bcb8de3507ec','3eb7ebb3e1fb393e0a540108b24c4fbf',3);
INSERT INTO "fingerprints" VALUES('ba2d127b345a','f4f48254eacf8cc9246a9aa78745e77f',1);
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
INSERT INTO "jobs" VALUES('b905eddd58b1','suggestion',1,'ready','gpu','{"count":4,"fixed":{"humidity":45}}','669b9f4b9455a280a311af5567cc7de2','ot2','[]',1,0,0,0,1799179832.4196911,'plate-1',NULL,NULL,'5f3e63fd7a78f8a9',NULL,NULL,1799179832.4911673,1799179833.6725245,0);
INSERT INTO "jobs" VALUES('b905eddd58b1','predictions',1,'ready','gpu','{"points":[{"T (°C)":190,"solvent":"water","passes":2,"humidity":40.5}]}','1000e7ee09386dc2860f959b8a6286b9','','[]',1,0,0,0,1799179834.3854845,NULL,'{"predictions":[{"parameters":{"humidity":40.5,"T (°C)":190,"solvent":"water","passes":2},"predicted":{"gloss":{"mean":14.872089225190027,"sd":6.605844719504904},"roughness":{"mean":5.707384361842966,"sd":1.065635749235513},"heat":{"mean":380.0,"sd":0.0}},"success":0.9295796926814314}]}',NULL,'25b0ff7d8e3ae1b7',NULL,NULL,1799179834.4505618,1799179834.7554741,0);
INSERT INTO "jobs" VALUES('b905eddd58b1','insights',1,'ready','gpu','{"points":[]}','5e8defc16945a41d05214c01b8c9d018','','[]',1,0,0,0,1799179834.8790853,NULL,'{"outcomes":{"gloss":{"importance":{"T (°C)":0.9265812581071677,"solvent":0.0,"passes":0.07341465391455833,"humidity":4.087978273932626e-6},"results":12,"r2":0.5197447412449971,"rmse":19.091107485358744},"roughness":{"importance":{"T (°C)":0.9789716181711808,"solvent":0.0,"passes":0.021021271138966,"humidity":7.110689853162205e-6},"results":12,"r2":0.641047527700038,"rmse":1.746738679525268}}}',NULL,'2807f821827ea31b',NULL,NULL,1799179834.9115231,1799179835.0481687,0);
INSERT INTO "jobs" VALUES('b905eddd58b1','front',1,'ready','gpu','{"points":[]}','5e8defc16945a41d05214c01b8c9d018','','[]',1,0,0,0,1799179835.0895681,NULL,'{"experiments":[{"id":8,"status":"completed","parameters":{"T (°C)":255,"solvent":"water","passes":2,"humidity":40.5},"outcomes":{"gloss":101.0,"roughness":3.0,"heat":510.0},"sd":{},"feasible":true,"flags":[],"held":[],"cheap":false,"suggestion":null,"strategy":null,"suggested":null,"predicted":{"gloss":{"mean":96.3357799200432,"sd":7.788487758848359},"roughness":{"mean":2.724459068808396,"sd":1.151146740168755}},"external_id":null,"metadata":{}},{"id":7,"status":"completed","parameters":{"T (°C)":250,"solvent":"water","passes":2,"humidity":40.5},"outcomes":{"gloss":87.0,"roughness":3.0,"heat":500.0},"sd":{},"feasible":true,"flags":[],"held":[],"cheap":false,"suggestion":null,"strategy":null,"suggested":null,"predicted":{"gloss":{"mean":89.41984341584873,"sd":7.689062987516072},"roughness":{"mean":3.707091131684542,"sd":1.1954068581053416}},"external_id":null,"metadata":{}},{"id":6,"status":"completed","parameters":{"T (°C)":240,"solvent":"water","passes":2,"humidity":40.5},"outcomes":{"gloss":66.6,"roughness":11.0,"heat":480.0},"sd":{},"feasible":true,"flags":[],"held":[],"cheap":false,"suggestion":null,"strategy":null,"suggested":null,"predicted":{"gloss":{"mean":66.58155418506102,"sd":7.8842154303917065},"roughness":{"mean":10.331044412823799,"sd":1.2369573355027832}},"external_id":null,"metadata":{}},{"id":5,"status":"completed","parameters":{"T (°C)":230,"solvent":"water","passes":2,"humidity":40.5},"outcomes":{"gloss":55.5,"roughness":10.0,"heat":460.0},"sd":{},"feasible":true,"flags":[],"held":[],"cheap":false,"suggestion":null,"strategy":null,"suggested":null,"predicted":{"gloss":{"mean":55.19334776226961,"sd":7.791263084277794},"roughness":{"mean":10.165795191049122,"sd":1.233474320901921}},"external_id":null,"metadata":{}},{"id":16,"status":"completed","parameters":{"T (°C)":180.25,"solvent":"water","passes":6,"humidity":45.0},"outcomes":{"gloss":50.0,"roughness":2.0,"heat":360.5},"sd":{},"feasible":true,"flags":[],"held":[],"cheap":false,"suggestion":1,"strategy":"qnehvi","suggested":{"T (°C)":180.0,"solvent":"water","passes":6,"humidity":45.0},"predicted":{"gloss":{"mean":49.48271744582713,"sd":8.16539745051153},"roughness":{"mean":2.175496377135615,"sd":1.2643794680417249}},"external_id":null,"metadata":{}}],"hypervolume":11419.4244270105,"approximate":false,"reference":{"gloss":2.1099999999999994,"heat":546.95}}',NULL,'746c7590e456ca5c',NULL,NULL,1799179835.0981493,1799179835.3130724,0);
INSERT INTO "jobs" VALUES('bcb8de3507ec','suggestion',1,'ready','cpu','{}','2afb9b83f9314e5d029766197f539792','','[]',1,0,0,0,1799179835.5329919,NULL,NULL,NULL,'6326ffbf5d11a24c',NULL,NULL,1799179835.5631592,1799179835.7362745,0);
INSERT INTO "jobs" VALUES('bcb8de3507ec','suggestion',2,'ready','cpu','{}','2afb9b83f9314e5d029766197f539792','','[]',1,0,0,0,1799179835.8996556,NULL,NULL,NULL,'003c265b155e4053',NULL,NULL,1799179835.9366047,1799179836.0457895,0);
INSERT INTO "jobs" VALUES('bcb8de3507ec','suggestion',3,'refused','cpu','{}','2afb9b83f9314e5d029766197f539792','','[]',1,0,0,0,1799179836.1370781,NULL,'{"type":"about:blank","title":"Conflict","status":409,"code":"space_exhausted","detail":"every recipe that this request allows has been suggested or run","field":null,"given":null,"allowed":null,"errors":[{"detail":"every recipe that this request allows has been suggested or run","code":"space_exhausted","field":null,"given":null,"allowed":null,"row":null}]}',NULL,'4e6895dc61e80bbb',NULL,NULL,1799179836.1607378,1799179836.1945717,0);
INSERT INTO "jobs" VALUES('ba2d127b345a','suggestion',1,'ready','cpu','{}','2afb9b83f9314e5d029766197f539792','','[]',1,0,0,0,1799179836.4046059,NULL,NULL,NULL,'c091fb22ea698bc2',NULL,NULL,1799179836.4125178,1799179836.4511871,0);
INSERT INTO "jobs" VALUES('99dc698b7c61','suggestion',1,'failed','cpu','{"count":2}','a77249b5fb1a65d1fdf4ae4966b7d74b','','[]',2,2,3,0,1799179840.4408767,'failed','{"type":"about:blank","title":"Service Unavailable","status":503,"code":"job_failed","detail":"3 attempts failed, the last because its worker died; ask again to retry","field":null,"given":null,"allowed":null,"errors":[{"detail":"3 attempts failed, the last because its worker died; ask again to retry","code":"job_failed","field":null,"given":null,"allowed":null,"row":null}]}','robot',NULL,NULL,NULL,NULL,1799179840.5180383,0);
INSERT INTO "jobs" VALUES('99dc698b7c61','suggestion',2,'cancelled','cpu','{"count":2}','a77249b5fb1a65d1fdf4ae4966b7d74b','','[]',0,0,0,0,1799179840.5192251,'cancelled',NULL,'robot',NULL,NULL,NULL,NULL,1799179840.5373688,0);
INSERT INTO "jobs" VALUES('99dc698b7c61','suggestion',3,'running','cpu','{"count":2}','a77249b5fb1a65d1fdf4ae4966b7d74b','','[]',1,0,0,0,1799179840.5578842,'running',NULL,'robot',NULL,1799179855.5587635,NULL,1799179840.5587635,NULL,0);
INSERT INTO "jobs" VALUES('99dc698b7c61','suggestion',4,'queued','cpu','{"count":2}','a77249b5fb1a65d1fdf4ae4966b7d74b','','[]',0,0,0,0,1799179840.5593913,'queued',NULL,'robot',NULL,1799179841.5593948,1799179900.5592034,NULL,NULL,0);
INSERT INTO "jobs" VALUES('99dc698b7c61','suggestion',5,'queued','cpu','{"count":2}','a77249b5fb1a65d1fdf4ae4966b7d74b','','["This batch is a fallback from the cpu queue: the request''s deadline passed."]',1,0,0,1,1799179840.5774934,'fallback',NULL,'robot',NULL,1799179841.5783117,NULL,NULL,NULL,0);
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
INSERT INTO "receipts" VALUES('b905eddd58b1','Receipt','ot2','run-1','3159a294328c76bedc2c1ebfdd7212d3','{"results":[{"row":1,"experiment":16,"action":"closed","status":"completed"},{"row":2,"experiment":17,"action":"closed","status":"cancelled"}],"skipped":[],"notices":[],"dry_run":false}');
INSERT INTO "receipts" VALUES('bcb8de3507ec','PoolReceipt','','stock','cf4f5969d05e8e7b5f1a729ca45180da','{"results":[{"row":1,"experiment":1,"action":"created","status":"completed"}],"skipped":[],"notices":[],"dry_run":false,"added":2,"pool_size":2}');
CREATE TABLE states (
	campaign_id TEXT NOT NULL, 
	strategy TEXT NOT NULL, 
	state JSON NOT NULL, 
	PRIMARY KEY (campaign_id, strategy), 
	FOREIGN KEY(campaign_id) REFERENCES campaigns (id)
);
INSERT INTO "states" VALUES('b905eddd58b1','qnehvi','{"210e23ddf2044d69":{"gloss":{"raw":[-0.49246547173721245,0.2047189562170457,0.2047189562170457,0.20471895621705027,0.20471895621705025,0.3307603877432287,0.0,0.0,3.504431427442032e-17,-6.343155044935565e-17,-0.29534334030069676,0.0,0.0,-7.520341071146877e-18,2.2322794012615925e-17,0.43571653670129384,4.014548430760779e-15,4.014548430760779e-15,-2.9867356714997525e-16,-1.1128090442306457e-16,-0.017566626909406545,-0.004305304417721121,-0.004305304417721123,-0.0013636138708954186,-0.00028575779922986825,-3.5330013729159555,-5.729387581688824,-8.079700410640703,-0.8128229786735159,0.5308584974815432,0.6029715164497319,-3.868906908424472],"bend":null,"cold_at":12},"roughness":{"raw":[-0.6056171207103709,0.2047189498196201,0.2047189498196201,0.20471894981962016,0.2047189498196194,0.13292050931712496,0.0,0.0,-1.154686711293125e-16,-4.017490567323849e-17,-0.020868325836051072,0.0,0.0,7.001406893620291e-17,3.196725738370538e-17,0.3580272432332712,-9.947610563073151e-16,-9.947610563073151e-16,-7.674921494673938e-16,-3.922762658942073e-17,0.003617381124091614,-0.005049809075861119,-0.00504980907586112,-0.00145905728871475,-0.00039629141042991906,-3.5443493682175227,-5.318622449624316,-8.118073458392761,-0.2814066737112284,0.09608536766699743,0.5332473032948551,-1.8605093951914817],"bend":null,"cold_at":12},"":{"raw":[-0.14431172607632284,0.20460583864429252,0.20460583864429252,0.2046058386442921,0.2046058386442923,0.09842897241053276,0.0,0.0,3.321976487570943e-17,-9.796239668717917e-19,-0.1345059809159281,0.0,0.0,-1.7723833180485458e-17,6.170631046457528e-19,0.22327844590128337,-3.0689319286753514e-16,-3.0689319286753514e-16,1.3324743446105138e-16,-5.5140018686405575e-18,0.027125683903962958,-0.0070095796750856655,-0.007009579675085665,-0.0022631729746033498,-0.00045541013789475996,-3.2049784825872925,-5.332605625927155,-8.07919758840207,-0.33481673193198497,-0.3677174880610545,0.3493086812681176,-0.5415282102071475],"bend":null,"cold_at":14}}}');
INSERT INTO "states" VALUES('bcb8de3507ec','sobol','{"position":2}');
INSERT INTO "states" VALUES('ba2d127b345a','sobol','{"position":1}');
CREATE TABLE versions (
	campaign_id TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	spec TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	"by" TEXT, 
	PRIMARY KEY (campaign_id, version), 
	FOREIGN KEY(campaign_id) REFERENCES campaigns (id)
);
INSERT INTO "versions" VALUES('b905eddd58b1',1,'{"name":"films","parameters":[{"name":"T (°C)","min":180.0,"max":280.0,"step":0.5,"tolerance":2.0},{"name":"solvent","type":"categorical","values":["water","o''clock; --"]},{"name":"passes","type":"integer","min":1.0,"max":8.0,"when":{"solvent":["water"]}},{"name":"humidity","min":0.0,"max":100.0,"context":true}],"objectives":[{"name":"gloss","valid":[0.0,100.0],"goal":"max"},{"name":"heat","goal":"min","formula":"2 * `T (°C)`"}],"outcome_constraints":[{"name":"roughness","max":12.0}],"seed":7,"initial":4,"expire_after":4000000000.0}',1799179831.6457117,NULL);
INSERT INTO "versions" VALUES('b905eddd58b1',2,'{"name":"films","parameters":[{"name":"T (°C)","min":180.0,"max":280.0,"step":0.5,"tolerance":2.0},{"name":"solvent","type":"categorical","values":["water","o''clock; --"]},{"name":"passes","type":"integer","min":1.0,"max":8.0,"when":{"solvent":["water"]}},{"name":"humidity","min":0.0,"max":100.0,"context":true}],"objectives":[{"name":"gloss","valid":[0.0,100.0],"goal":"max"},{"name":"heat","goal":"min","formula":"2 * `T (°C)`"}],"outcome_constraints":[{"name":"roughness","max":12.0}],"seed":7,"initial":4,"budget":500,"expire_after":4000000000.0}',1799179834.2351492,'ada');
INSERT INTO "versions" VALUES('bcb8de3507ec',1,'{"name":"shelf","parameters":[{"name":"x","min":0.0,"max":1.0},{"name":"y","min":0.0,"max":1.0}],"objectives":[{"name":"f","goal":"min"},{"name":"g","goal":"min"}],"strategy":"sobol","seed":7}',1799179835.3699923,NULL);
INSERT INTO "versions" VALUES('ba2d127b345a',1,'{"parameters":[{"name":"x","min":0.0,"max":1.0},{"name":"y","min":0.0,"max":1.0}],"objectives":[{"name":"f","goal":"min"},{"name":"g","goal":"min"}],"strategy":"sobol","seed":7,"expire_after":0.01}',1799179836.3385367,NULL);
INSERT INTO "versions" VALUES('99dc698b7c61',1,'{"name":"interrupted","parameters":[{"name":"x","min":0.0,"max":1.0},{"name":"y","min":0.0,"max":1.0}],"objectives":[{"name":"f","goal":"min"},{"name":"g","goal":"min"}],"strategy":"sobol","seed":7}',1799179839.0787215,NULL);
CREATE TABLE workers (
	id TEXT NOT NULL, 
	queue TEXT NOT NULL, 
	device TEXT NOT NULL, 
	seen_at DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "workers" VALUES('731b783a8fee64b5','cpu','cpu',1799179835.6119905);
INSERT INTO "workers" VALUES('4841e95af8005e4c','gpu','cpu',1799179836.2485893);
CREATE TABLE writes (
	campaign_id TEXT NOT NULL, 
	part TEXT NOT NULL, 
	number BIGINT NOT NULL, 
	token TEXT NOT NULL, 
	ids JSON, 
	PRIMARY KEY (campaign_id, part, number), 
	FOREIGN KEY(campaign_id) REFERENCES campaigns (id)
);
INSERT INTO "writes" VALUES('b905eddd58b1','experiments',1,'aaa45eda8c583f0a','[1,2,3,4,5,6,7,8,9,10,11,12,13,14,15]');
INSERT INTO "writes" VALUES('b905eddd58b1','experiments',2,'bfa378c5345ac5af','[7,8,9]');
INSERT INTO "writes" VALUES('b905eddd58b1','experiments',3,'9b96bbf7f9996518','[7]');
INSERT INTO "writes" VALUES('b905eddd58b1','experiments',4,'48e2c751a2209d58','[7]');
INSERT INTO "writes" VALUES('b905eddd58b1','experiments',5,'6869bbf8a4985ab1','[8]');
INSERT INTO "writes" VALUES('b905eddd58b1','experiments',6,'b8b2f127f6a14544','[8]');
INSERT INTO "writes" VALUES('b905eddd58b1','experiments',7,'21eb8dcd83600058','[16,17,18,19]');
INSERT INTO "writes" VALUES('b905eddd58b1','experiments',8,'011eb786027201a4','[16,17]');
INSERT INTO "writes" VALUES('b905eddd58b1','experiments',9,'acda0f2394f342f4','[11]');
INSERT INTO "writes" VALUES('bcb8de3507ec','experiments',1,'80964c211ddf0ed2','[1]');
INSERT INTO "writes" VALUES('bcb8de3507ec','candidates',1,'7dc2b1bf182b93c2','[1,2]');
INSERT INTO "writes" VALUES('bcb8de3507ec','experiments',2,'8688bf2206c3c95a','[2]');
INSERT INTO "writes" VALUES('bcb8de3507ec','experiments',3,'bdf897a56a5bc4f0','[2]');
INSERT INTO "writes" VALUES('bcb8de3507ec','experiments',4,'94cd676bfaba4d3b','[3]');
INSERT INTO "writes" VALUES('bcb8de3507ec','experiments',5,'67f90a2a61f72819','[3]');
INSERT INTO "writes" VALUES('bcb8de3507ec','candidates',2,'182c4779879ce652','[3]');
INSERT INTO "writes" VALUES('ba2d127b345a','experiments',1,'3e23eadc34769cab','[1]');
INSERT INTO "writes" VALUES('ba2d127b345a','experiments',2,'091c9ed4418b3b49','[1]');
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
