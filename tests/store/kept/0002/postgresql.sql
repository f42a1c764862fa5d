SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.campaigns (
    id text NOT NULL,
    name text,
    key text,
    status_by text,
    digest text NOT NULL,
    spec text NOT NULL,
    status text NOT NULL,
    version integer NOT NULL,
    revision bigint NOT NULL,
    size integer NOT NULL,
    pool_size integer NOT NULL,
    peaks json NOT NULL,
    created_at double precision NOT NULL,
    numbered_in text,
    skipped integer DEFAULT 0 NOT NULL,
    last_suggestion integer DEFAULT 0 NOT NULL
);
CREATE TABLE public.candidates (
    campaign_id text NOT NULL,
    id integer NOT NULL,
    parameters json NOT NULL,
    metadata json NOT NULL,
    external_id text
);
CREATE TABLE public.changes (
    campaign_id text NOT NULL,
    experiment integer NOT NULL,
    revision bigint NOT NULL,
    action text NOT NULL,
    status text NOT NULL,
    parameters json NOT NULL,
    outcomes json NOT NULL,
    sd json NOT NULL,
    at double precision NOT NULL,
    reason text,
    by text
);
CREATE TABLE public.experiments (
    campaign_id text NOT NULL,
    id integer NOT NULL,
    status text NOT NULL,
    parameters json NOT NULL,
    outcomes json NOT NULL,
    sd json NOT NULL,
    predicted json NOT NULL,
    metadata json NOT NULL,
    held json NOT NULL,
    confirmed json NOT NULL,
    created_at double precision NOT NULL,
    suggested json,
    suggestion integer,
    strategy text,
    external_id text,
    expires_at double precision
);
CREATE TABLE public.fingerprints (
    campaign_id text NOT NULL,
    digest text NOT NULL,
    experiment integer NOT NULL
);
CREATE TABLE public.jobs (
    campaign_id text NOT NULL,
    kind text NOT NULL,
    id integer NOT NULL,
    state text NOT NULL,
    queue text NOT NULL,
    request json NOT NULL,
    digest text NOT NULL,
    station text NOT NULL,
    notices json NOT NULL,
    attempt integer NOT NULL,
    tries integer NOT NULL,
    failures integer NOT NULL,
    fallback boolean NOT NULL,
    created_at double precision NOT NULL,
    key text,
    result text,
    by text,
    request_id text,
    due_at double precision,
    deadline double precision,
    started_at double precision,
    finished_at double precision
);
CREATE TABLE public.receipts (
    campaign_id text NOT NULL,
    endpoint text NOT NULL,
    station text NOT NULL,
    key text NOT NULL,
    digest text NOT NULL,
    reply text NOT NULL
);
CREATE TABLE public.states (
    campaign_id text NOT NULL,
    strategy text NOT NULL,
    state json NOT NULL
);
CREATE TABLE public.versions (
    campaign_id text NOT NULL,
    version integer NOT NULL,
    spec text NOT NULL,
    at double precision NOT NULL,
    by text
);
CREATE TABLE public.workers (
    id text NOT NULL,
    queue text NOT NULL,
    device text NOT NULL,
    seen_at double precision NOT NULL
);
CREATE TABLE public.writes (
    campaign_id text NOT NULL,
    part text NOT NULL,
    number bigint NOT NULL,
    token text NOT NULL,
    ids json
);
INSERT INTO public.alembic_version VALUES ('0002');
INSERT INTO public.campaigns VALUES ('20e7abfa2954', 'films', NULL, NULL, '6417e7bcd5af7067d2c12537e6271d9d', '{"name":"films","parameters":[{"name":"T (°C)","min":180.0,"max":280.0,"step":0.5,"tolerance":2.0},{"name":"solvent","type":"categorical","values":["water","o''clock; --"]},{"name":"passes","type":"integer","min":1.0,"max":8.0,"when":{"solvent":["water"]}},{"name":"humidity","min":0.0,"max":100.0,"context":true}],"objectives":[{"name":"gloss","valid":[0.0,100.0],"goal":"max"},{"name":"heat","goal":"min","formula":"2 * `T (°C)`"}],"outcome_constraints":[{"name":"roughness","max":12.0}],"seed":7,"initial":4,"budget":500,"expire_after":4000000000.0}', 'active', 2, 26, 19, 0, '{"roughness":11.0}', 1799179033.709145, '3fb851cba3a3810a', 0, 1);
INSERT INTO public.campaigns VALUES ('7b1b0a24ffdb', 'shelf', NULL, NULL, '92f0647a4fb62aa419b4b1f34e639663', '{"name":"shelf","parameters":[{"name":"x","min":0.0,"max":1.0},{"name":"y","min":0.0,"max":1.0}],"objectives":[{"name":"f","goal":"min"},{"name":"g","goal":"min"}],"strategy":"sobol","seed":7}', 'active', 1, 8, 3, 3, '{"f":1.0,"g":2.0}', 1799179034.2375953, '3fb851cba3a3810a', 0, 3);
INSERT INTO public.campaigns VALUES ('136f69db5dad', NULL, 'no-name', 'ada', 'd937c8b66b9c4fbe98d9cea0c34f0826', '{"parameters":[{"name":"x","min":0.0,"max":1.0},{"name":"y","min":0.0,"max":1.0}],"objectives":[{"name":"f","goal":"min"},{"name":"g","goal":"min"}],"strategy":"sobol","seed":7,"expire_after":0.01}', 'archived', 1, 3, 1, 0, '{}', 1799179034.3852723, '3fb851cba3a3810a', 0, 1);
INSERT INTO public.campaigns VALUES ('307d1e11206d', 'interrupted', NULL, NULL, '8dc69303b70240a1adc3f5517361ae5f', '{"name":"interrupted","parameters":[{"name":"x","min":0.0,"max":1.0},{"name":"y","min":0.0,"max":1.0}],"objectives":[{"name":"f","goal":"min"},{"name":"g","goal":"min"}],"strategy":"sobol","seed":7}', 'active', 1, 0, 0, 0, '{}', 1799179034.6611843, '3fb851cba3a3810a', 0, 5);
INSERT INTO public.candidates VALUES ('7b1b0a24ffdb', 1, '{"x":0.1,"y":0.2}', '{}', 'C1');
INSERT INTO public.candidates VALUES ('7b1b0a24ffdb', 2, '{"x":0.3,"y":0.4}', '{"vial":2}', 'C2');
INSERT INTO public.candidates VALUES ('7b1b0a24ffdb', 3, '{"x":0.9,"y":0.9}', '{}', 'C9');
INSERT INTO public.changes VALUES ('20e7abfa2954', 1, 1, 'reported', 'completed', '{"T (°C)":190,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":11.1,"roughness":6.0}', '{}', 1799179033.7314696, NULL, NULL);
INSERT INTO public.changes VALUES ('20e7abfa2954', 2, 2, 'reported', 'completed', '{"T (°C)":200,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":22.2,"roughness":7.0}', '{}', 1799179033.7314696, NULL, NULL);
INSERT INTO public.changes VALUES ('20e7abfa2954', 3, 3, 'reported', 'completed', '{"T (°C)":210,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":33.3,"roughness":8.0}', '{}', 1799179033.7314696, NULL, NULL);
INSERT INTO public.changes VALUES ('20e7abfa2954', 4, 4, 'reported', 'completed', '{"T (°C)":220,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":44.4,"roughness":9.0}', '{}', 1799179033.7314696, NULL, NULL);
INSERT INTO public.changes VALUES ('20e7abfa2954', 5, 5, 'reported', 'completed', '{"T (°C)":230,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":55.5,"roughness":10.0}', '{}', 1799179033.7314696, NULL, NULL);
INSERT INTO public.changes VALUES ('20e7abfa2954', 6, 6, 'reported', 'completed', '{"T (°C)":240,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":66.6,"roughness":11.0}', '{}', 1799179033.7314696, NULL, NULL);
INSERT INTO public.changes VALUES ('20e7abfa2954', 7, 7, 'reported', 'completed', '{"T (°C)":250,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":870.0,"roughness":3.0}', '{}', 1799179033.7314696, NULL, NULL);
INSERT INTO public.changes VALUES ('20e7abfa2954', 8, 8, 'reported', 'completed', '{"T (°C)":255,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":101.0,"roughness":3.0}', '{}', 1799179033.7314696, NULL, NULL);
INSERT INTO public.changes VALUES ('20e7abfa2954', 9, 9, 'reported', 'completed', '{"T (°C)":260,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":104.0,"roughness":3.0}', '{}', 1799179033.7314696, NULL, NULL);
INSERT INTO public.changes VALUES ('20e7abfa2954', 10, 10, 'reported', 'partial', '{"T (°C)":265,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":40.0}', '{}', 1799179033.7314696, NULL, NULL);
INSERT INTO public.changes VALUES ('20e7abfa2954', 11, 11, 'reported', 'completed', '{"T (°C)":270,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":1.0,"roughness":1.0}', '{}', 1799179033.7314696, NULL, NULL);
INSERT INTO public.changes VALUES ('20e7abfa2954', 12, 12, 'reported', 'infeasible', '{"T (°C)":275,"solvent":"water","passes":2,"humidity":40.5}', '{}', '{}', 1799179033.7314696, NULL, NULL);
INSERT INTO public.changes VALUES ('20e7abfa2954', 13, 13, 'reported', 'error', '{"T (°C)":280,"solvent":"water","passes":2,"humidity":40.5}', '{}', '{}', 1799179033.7314696, NULL, NULL);
INSERT INTO public.changes VALUES ('20e7abfa2954', 14, 14, 'reported', 'completed', '{"T (°C)":190,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":11.1,"roughness":6.0}', '{}', 1799179033.7314696, NULL, NULL);
INSERT INTO public.changes VALUES ('20e7abfa2954', 15, 15, 'reported', 'completed', '{"T (°C)":185,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":20.0,"roughness":4.0}', '{"gloss":2.0}', 1799179033.7314696, NULL, NULL);
INSERT INTO public.changes VALUES ('20e7abfa2954', 7, 17, 'corrected', 'completed', '{"T (°C)":250,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":87.0,"roughness":3.0}', '{}', 1799179033.765742, 'a slip', NULL);
INSERT INTO public.changes VALUES ('20e7abfa2954', 8, 19, 'corrected', 'completed', '{"T (°C)":255,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":101.0,"roughness":3.0}', '{}', 1799179033.7809346, NULL, NULL);
INSERT INTO public.changes VALUES ('20e7abfa2954', 16, 22, 'reported', 'completed', '{"T (°C)":180.25,"solvent":"water","passes":6,"humidity":45.0}', '{"gloss":50.0,"roughness":2.0}', '{}', 1799179034.029768, NULL, NULL);
INSERT INTO public.changes VALUES ('20e7abfa2954', 17, 23, 'reported', 'cancelled', '{"T (°C)":180.0,"solvent":"water","passes":8,"humidity":45.0}', '{}', '{}', 1799179034.029768, NULL, NULL);
INSERT INTO public.changes VALUES ('20e7abfa2954', 11, 24, 'corrected', 'excluded', '{"T (°C)":270,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":1.0,"roughness":1.0}', '{}', 1799179034.071415, NULL, 'ada');
INSERT INTO public.changes VALUES ('7b1b0a24ffdb', 1, 1, 'reported', 'completed', '{"x":0.1,"y":0.2}', '{"f":1.0,"g":2.0}', '{}', 1799179034.2485375, NULL, NULL);
INSERT INTO public.changes VALUES ('7b1b0a24ffdb', 2, 5, 'cancelled', 'cancelled', '{"x":0.3,"y":0.4}', '{}', '{}', 1799179034.3066876, NULL, NULL);
INSERT INTO public.changes VALUES ('7b1b0a24ffdb', 3, 7, 'reported', 'completed', '{"x":0.3,"y":0.4}', '{"f":0.7,"g":1.1}', '{}', 1799179034.348684, NULL, NULL);
INSERT INTO public.changes VALUES ('136f69db5dad', 1, 2, 'expired', 'expired', '{"x":0.6504268515855074,"y":0.9173101615160704}', '{}', '{}', 1799179034.4251525, NULL, NULL);
INSERT INTO public.experiments VALUES ('20e7abfa2954', 1, 'completed', '{"T (°C)":190,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":11.1,"roughness":6.0}', '{}', '{}', '{}', '[]', '[]', 1799179033.7308347, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.experiments VALUES ('20e7abfa2954', 2, 'completed', '{"T (°C)":200,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":22.2,"roughness":7.0}', '{}', '{}', '{}', '[]', '[]', 1799179033.7309923, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.experiments VALUES ('20e7abfa2954', 3, 'completed', '{"T (°C)":210,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":33.3,"roughness":8.0}', '{}', '{}', '{}', '[]', '[]', 1799179033.7310443, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.experiments VALUES ('20e7abfa2954', 4, 'completed', '{"T (°C)":220,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":44.4,"roughness":9.0}', '{}', '{}', '{}', '[]', '[]', 1799179033.7310967, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.experiments VALUES ('20e7abfa2954', 5, 'completed', '{"T (°C)":230,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":55.5,"roughness":10.0}', '{}', '{}', '{}', '[]', '[]', 1799179033.7311244, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.experiments VALUES ('20e7abfa2954', 6, 'completed', '{"T (°C)":240,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":66.6,"roughness":11.0}', '{}', '{}', '{}', '[]', '[]', 1799179033.7311513, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.experiments VALUES ('20e7abfa2954', 7, 'completed', '{"T (°C)":250,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":87.0,"roughness":3.0}', '{}', '{}', '{}', '[]', '[]', 1799179033.7311924, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.experiments VALUES ('20e7abfa2954', 8, 'completed', '{"T (°C)":255,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":101.0,"roughness":3.0}', '{}', '{}', '{}', '[]', '["gloss"]', 1799179033.731217, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.experiments VALUES ('20e7abfa2954', 9, 'completed', '{"T (°C)":260,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":104.0,"roughness":3.0}', '{}', '{}', '{}', '["gloss"]', '[]', 1799179033.7312565, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.experiments VALUES ('20e7abfa2954', 10, 'partial', '{"T (°C)":265,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":40.0}', '{}', '{}', '{}', '[]', '[]', 1799179033.7312799, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.experiments VALUES ('20e7abfa2954', 11, 'excluded', '{"T (°C)":270,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":1.0,"roughness":1.0}', '{}', '{}', '{}', '[]', '[]', 1799179033.7313032, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.experiments VALUES ('20e7abfa2954', 12, 'infeasible', '{"T (°C)":275,"solvent":"water","passes":2,"humidity":40.5}', '{}', '{}', '{}', '{}', '[]', '[]', 1799179033.731341, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.experiments VALUES ('20e7abfa2954', 13, 'error', '{"T (°C)":280,"solvent":"water","passes":2,"humidity":40.5}', '{}', '{}', '{}', '{}', '[]', '[]', 1799179033.7313795, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.experiments VALUES ('20e7abfa2954', 14, 'completed', '{"T (°C)":190,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":11.1,"roughness":6.0}', '{}', '{}', '{}', '[]', '[]', 1799179033.7314148, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.experiments VALUES ('20e7abfa2954', 15, 'completed', '{"T (°C)":185,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":20.0,"roughness":4.0}', '{"gloss":2.0}', '{}', '{"well":["A",1]}', '[]', '[]', 1799179033.7314396, NULL, NULL, NULL, 'A1', NULL);
INSERT INTO public.experiments VALUES ('20e7abfa2954', 16, 'completed', '{"T (°C)":180.25,"solvent":"water","passes":6,"humidity":45.0}', '{"gloss":50.0,"roughness":2.0}', '{}', '{"gloss":[22.57083819250527,40.24652316496822],"roughness":[4.9072412319116365,3.8363697860254833]}', '{}', '[]', '[]', 1799179034.0064175, '{"T (°C)":180.0,"solvent":"water","passes":6,"humidity":45.0}', 1, 'qnehvi', NULL, NULL);
INSERT INTO public.experiments VALUES ('20e7abfa2954', 17, 'cancelled', '{"T (°C)":180.0,"solvent":"water","passes":8,"humidity":45.0}', '{}', '{}', '{"gloss":[26.889944344070642,50.97734994492605],"roughness":[5.056825684308154,4.759324916533219]}', '{}', '[]', '[]', 1799179034.0064175, NULL, 1, 'qnehvi', NULL, NULL);
INSERT INTO public.experiments VALUES ('20e7abfa2954', 18, 'pending', '{"T (°C)":180.0,"solvent":"o''clock; --","humidity":45.0}', '{}', '{}', '{"gloss":[32.591381965791044,66.35869201977471],"roughness":[5.16586650826092,6.376216965588039]}', '{}', '[]', '[]', 1799179034.0064175, NULL, 1, 'qnehvi', NULL, 5799179034.006417);
INSERT INTO public.experiments VALUES ('20e7abfa2954', 19, 'pending', '{"T (°C)":217.0,"solvent":"water","passes":6,"humidity":45.0}', '{}', '{}', '{"gloss":[38.61084116532061,39.27502226081952],"roughness":[7.995470139687816,3.6489663389413143]}', '{}', '[]', '[]', 1799179034.0064175, NULL, 1, 'qnehvi', NULL, 5799179034.006417);
INSERT INTO public.experiments VALUES ('7b1b0a24ffdb', 1, 'completed', '{"x":0.1,"y":0.2}', '{"f":1.0,"g":2.0}', '{}', '{}', '{}', '[]', '[]', 1799179034.2484283, NULL, NULL, NULL, 'C1', NULL);
INSERT INTO public.experiments VALUES ('7b1b0a24ffdb', 2, 'cancelled', '{"x":0.3,"y":0.4}', '{}', '{}', '{}', '{"vial":2}', '[]', '[]', 1799179034.2887957, NULL, 1, 'sobol', 'C2', NULL);
INSERT INTO public.experiments VALUES ('7b1b0a24ffdb', 3, 'completed', '{"x":0.3,"y":0.4}', '{"f":0.7,"g":1.1}', '{}', '{}', '{"vial":2}', '[]', '[]', 1799179034.334859, NULL, 2, 'sobol', 'C2', NULL);
INSERT INTO public.experiments VALUES ('136f69db5dad', 1, 'expired', '{"x":0.6504268515855074,"y":0.9173101615160704}', '{}', '{}', '{}', '{}', '[]', '[]', 1799179034.4063659, NULL, 1, 'sobol', NULL, NULL);
INSERT INTO public.fingerprints VALUES ('20e7abfa2954', '143dab7517b4a70ff64c612dd0bdf568', 10);
INSERT INTO public.fingerprints VALUES ('20e7abfa2954', '37eb915655caaf9240d822693e198b1d', 12);
INSERT INTO public.fingerprints VALUES ('20e7abfa2954', '66f1b49b62b1a2fa13d838a94d962ee9', 8);
INSERT INTO public.fingerprints VALUES ('20e7abfa2954', '7bdd795c1947457d84e269ddbfb708ee', 15);
INSERT INTO public.fingerprints VALUES ('20e7abfa2954', '860c670310389a9389bed99b79ff09dd', 4);
INSERT INTO public.fingerprints VALUES ('20e7abfa2954', '30f3b45159dadc834e42ff5a3adef6af', 5);
INSERT INTO public.fingerprints VALUES ('20e7abfa2954', 'ba8b854a888847c6cc2b1fdf2af89e5d', 9);
INSERT INTO public.fingerprints VALUES ('20e7abfa2954', 'c0889a8327b005f874ceb2a98af745b0', 13);
INSERT INTO public.fingerprints VALUES ('20e7abfa2954', 'dadec52dd27640819aa4eff121db6046', 6);
INSERT INTO public.fingerprints VALUES ('20e7abfa2954', '8bcf708b6d91ea360c7ce54b5c682db5', 7);
INSERT INTO public.fingerprints VALUES ('20e7abfa2954', '9c4c86346463cf0e3d10e3de31a295ec', 2);
INSERT INTO public.fingerprints VALUES ('20e7abfa2954', 'f86573781a6daf162bb91d9fee990ef6', 11);
INSERT INTO public.fingerprints VALUES ('20e7abfa2954', '78fafd97055f703892732163712469af', 3);
INSERT INTO public.fingerprints VALUES ('20e7abfa2954', 'f56051781d84b605f0c866098b211e7b', 14);
INSERT INTO public.fingerprints VALUES ('20e7abfa2954', 'f56051781d84b605f0c866098b211e7b', 1);
INSERT INTO public.fingerprints VALUES ('20e7abfa2954', '9a6282edc9f3bd1b92422bb38670c14d', 7);
INSERT INTO public.fingerprints VALUES ('20e7abfa2954', '1cf3cbf5995c171ad5048759ee09d4d7', 16);
INSERT INTO public.fingerprints VALUES ('20e7abfa2954', '450656566887d754f866b8982cadb030', 17);
INSERT INTO public.fingerprints VALUES ('20e7abfa2954', '430ba09d8f8c418f3b649e018c490d2e', 11);
INSERT INTO public.fingerprints VALUES ('7b1b0a24ffdb', 'ac9170feee11ce2eb638ab4fc8c8adc5', 1);
INSERT INTO public.fingerprints VALUES ('7b1b0a24ffdb', 'ad3a052b1df38ff1d17d4cf77218955e', 2);
INSERT INTO public.fingerprints VALUES ('7b1b0a24ffdb', '3eb7ebb3e1fb393e0a540108b24c4fbf', 3);
INSERT INTO public.fingerprints VALUES ('136f69db5dad', 'f4f48254eacf8cc9246a9aa78745e77f', 1);
INSERT INTO public.jobs VALUES ('20e7abfa2954', 'suggestion', 1, 'ready', 'gpu', '{"count":4,"fixed":{"humidity":45}}', '669b9f4b9455a280a311af5567cc7de2', 'ot2', '[]', 1, 0, 0, false, 1799179033.814083, 'plate-1', NULL, NULL, '3b3fffaf04c2ae32', NULL, NULL, 1799179033.8269248, 1799179034.0108151);
INSERT INTO public.jobs VALUES ('20e7abfa2954', 'predictions', 1, 'ready', 'gpu', '{"points":[{"T (°C)":190,"solvent":"water","passes":2,"humidity":40.5}]}', '1000e7ee09386dc2860f959b8a6286b9', '', '[]', 1, 0, 0, false, 1799179034.119612, NULL, '{"predictions":[{"parameters":{"humidity":40.5,"T (°C)":190,"solvent":"water","passes":2},"predicted":{"gloss":{"mean":14.872089225190027,"sd":6.605844719504904},"roughness":{"mean":5.707384361842966,"sd":1.065635749235513},"heat":{"mean":380.0,"sd":0.0}},"success":0.9295796926814314}]}', NULL, 'bbc35a61dc6d5900', NULL, NULL, 1799179034.1269512, 1799179034.1502607);
INSERT INTO public.jobs VALUES ('20e7abfa2954', 'insights', 1, 'ready', 'gpu', '{"points":[]}', '5e8defc16945a41d05214c01b8c9d018', '', '[]', 1, 0, 0, false, 1799179034.159384, NULL, '{"outcomes":{"gloss":{"importance":{"T (°C)":0.9265812581071677,"solvent":0.0,"passes":0.07341465391455833,"humidity":4.087978273932626e-6},"results":12,"r2":0.5197447412449971,"rmse":19.091107485358744},"roughness":{"importance":{"T (°C)":0.9789716181711808,"solvent":0.0,"passes":0.021021271138966,"humidity":7.110689853162205e-6},"results":12,"r2":0.641047527700038,"rmse":1.746738679525268}}}', NULL, 'bb03286be57d1232', NULL, NULL, 1799179034.1628547, 1799179034.1881757);
INSERT INTO public.jobs VALUES ('20e7abfa2954', 'front', 1, 'ready', 'gpu', '{"points":[]}', '5e8defc16945a41d05214c01b8c9d018', '', '[]', 1, 0, 0, false, 1799179034.2023427, NULL, '{"experiments":[{"id":8,"status":"completed","parameters":{"T (°C)":255,"solvent":"water","passes":2,"humidity":40.5},"outcomes":{"gloss":101.0,"roughness":3.0,"heat":510.0},"sd":{},"feasible":true,"flags":[],"held":[],"cheap":false,"suggestion":null,"strategy":null,"suggested":null,"predicted":{"gloss":{"mean":96.3357799200432,"sd":7.788487758848359},"roughness":{"mean":2.724459068808396,"sd":1.151146740168755}},"external_id":null,"metadata":{}},{"id":7,"status":"completed","parameters":{"T (°C)":250,"solvent":"water","passes":2,"humidity":40.5},"outcomes":{"gloss":87.0,"roughness":3.0,"heat":500.0},"sd":{},"feasible":true,"flags":[],"held":[],"cheap":false,"suggestion":null,"strategy":null,"suggested":null,"predicted":{"gloss":{"mean":89.41984341584873,"sd":7.689062987516072},"roughness":{"mean":3.707091131684542,"sd":1.1954068581053416}},"external_id":null,"metadata":{}},{"id":6,"status":"completed","parameters":{"T (°C)":240,"solvent":"water","passes":2,"humidity":40.5},"outcomes":{"gloss":66.6,"roughness":11.0,"heat":480.0},"sd":{},"feasible":true,"flags":[],"held":[],"cheap":false,"suggestion":null,"strategy":null,"suggested":null,"predicted":{"gloss":{"mean":66.58155418506102,"sd":7.8842154303917065},"roughness":{"mean":10.331044412823799,"sd":1.2369573355027832}},"external_id":null,"metadata":{}},{"id":5,"status":"completed","parameters":{"T (°C)":230,"solvent":"water","passes":2,"humidity":40.5},"outcomes":{"gloss":55.5,"roughness":10.0,"heat":460.0},"sd":{},"feasible":true,"flags":[],"held":[],"cheap":false,"suggestion":null,"strategy":null,"suggested":null,"predicted":{"gloss":{"mean":55.19334776226961,"sd":7.791263084277794},"roughness":{"mean":10.165795191049122,"sd":1.233474320901921}},"external_id":null,"metadata":{}},{"id":16,"status":"completed","parameters":{"T (°C)":180.25,"solvent":"water","passes":6,"humidity":45.0},"outcomes":{"gloss":50.0,"roughness":2.0,"heat":360.5},"sd":{},"feasible":true,"flags":[],"held":[],"cheap":false,"suggestion":1,"strategy":"qnehvi","suggested":{"T (°C)":180.0,"solvent":"water","passes":6,"humidity":45.0},"predicted":{"gloss":{"mean":49.48271744582713,"sd":8.16539745051153},"roughness":{"mean":2.175496377135615,"sd":1.2643794680417249}},"external_id":null,"metadata":{}}],"hypervolume":11419.4244270105,"approximate":false,"reference":{"gloss":2.1099999999999994,"heat":546.95}}', NULL, '91f97b6c3433042f', NULL, NULL, 1799179034.2064245, 1799179034.225973);
INSERT INTO public.jobs VALUES ('7b1b0a24ffdb', 'suggestion', 1, 'ready', 'cpu', '{}', '2afb9b83f9314e5d029766197f539792', '', '[]', 1, 0, 0, false, 1799179034.2627618, NULL, NULL, NULL, '7ec6f8890f6f959a', NULL, NULL, 1799179034.2707176, 1799179034.2956784);
INSERT INTO public.jobs VALUES ('7b1b0a24ffdb', 'suggestion', 2, 'ready', 'cpu', '{}', '2afb9b83f9314e5d029766197f539792', '', '[]', 1, 0, 0, false, 1799179034.318467, NULL, NULL, NULL, '16e780f1768dbc8e', NULL, NULL, 1799179034.3227315, 1799179034.3370996);
INSERT INTO public.jobs VALUES ('7b1b0a24ffdb', 'suggestion', 3, 'refused', 'cpu', '{}', '2afb9b83f9314e5d029766197f539792', '', '[]', 1, 0, 0, false, 1799179034.3554418, NULL, '{"type":"about:blank","title":"Conflict","status":409,"code":"space_exhausted","detail":"every recipe that this request allows has been suggested or run","field":null,"given":null,"allowed":null,"errors":[{"detail":"every recipe that this request allows has been suggested or run","code":"space_exhausted","field":null,"given":null,"allowed":null,"row":null}]}', NULL, '616e1fbf369a8622', NULL, NULL, 1799179034.3594177, 1799179034.369654);
INSERT INTO public.jobs VALUES ('136f69db5dad', 'suggestion', 1, 'ready', 'cpu', '{}', '2afb9b83f9314e5d029766197f539792', '', '[]', 1, 0, 0, false, 1799179034.3936584, NULL, NULL, NULL, '159c510ec345e3e9', NULL, NULL, 1799179034.399057, 1799179034.4083602);
INSERT INTO public.jobs VALUES ('307d1e11206d', 'suggestion', 1, 'failed', 'cpu', '{"count":2}', 'a77249b5fb1a65d1fdf4ae4966b7d74b', '', '[]', 2, 2, 3, false, 1799179034.9375994, 'failed', '{"type":"about:blank","title":"Service Unavailable","status":503,"code":"job_failed","detail":"3 attempts failed, the last because its worker died; ask again to retry","field":null,"given":null,"allowed":null,"errors":[{"detail":"3 attempts failed, the last because its worker died; ask again to retry","code":"job_failed","field":null,"given":null,"allowed":null,"row":null}]}', 'robot', NULL, NULL, NULL, NULL, 1799179034.9471257);
INSERT INTO public.jobs VALUES ('307d1e11206d', 'suggestion', 2, 'cancelled', 'cpu', '{"count":2}', 'a77249b5fb1a65d1fdf4ae4966b7d74b', '', '[]', 0, 0, 0, false, 1799179034.947902, 'cancelled', NULL, 'robot', NULL, NULL, NULL, NULL, 1799179034.9494781);
INSERT INTO public.jobs VALUES ('307d1e11206d', 'suggestion', 3, 'running', 'cpu', '{"count":2}', 'a77249b5fb1a65d1fdf4ae4966b7d74b', '', '[]', 1, 0, 0, false, 1799179034.9515128, 'running', NULL, 'robot', NULL, 1799179049.9521523, NULL, 1799179034.9521523, NULL);
INSERT INTO public.jobs VALUES ('307d1e11206d', 'suggestion', 4, 'queued', 'cpu', '{"count":2}', 'a77249b5fb1a65d1fdf4ae4966b7d74b', '', '[]', 0, 0, 0, false, 1799179034.9525342, 'queued', NULL, 'robot', NULL, 1799179035.9525366, 1799179094.9524052, NULL, NULL);
INSERT INTO public.jobs VALUES ('307d1e11206d', 'suggestion', 5, 'queued', 'cpu', '{"count":2}', 'a77249b5fb1a65d1fdf4ae4966b7d74b', '', '["This batch is a fallback from the cpu queue: the request''s deadline passed."]', 1, 0, 0, true, 1799179034.9530017, 'fallback', NULL, 'robot', NULL, 1799179035.953268, NULL, NULL, NULL);
INSERT INTO public.receipts VALUES ('20e7abfa2954', 'Receipt', 'ot2', 'run-1', '3159a294328c76bedc2c1ebfdd7212d3', '{"results":[{"row":1,"experiment":16,"action":"closed","status":"completed"},{"row":2,"experiment":17,"action":"closed","status":"cancelled"}],"skipped":[],"notices":[],"dry_run":false}');
INSERT INTO public.receipts VALUES ('7b1b0a24ffdb', 'PoolReceipt', '', 'stock', 'cf4f5969d05e8e7b5f1a729ca45180da', '{"results":[{"row":1,"experiment":1,"action":"created","status":"completed"}],"skipped":[],"notices":[],"dry_run":false,"added":2,"pool_size":2}');
INSERT INTO public.states VALUES ('20e7abfa2954', 'qnehvi', '{"210e23ddf2044d69":{"gloss":{"raw":[-0.49246547173721245,0.2047189562170457,0.2047189562170457,0.20471895621705027,0.20471895621705025,0.3307603877432287,0.0,0.0,3.504431427442032e-17,-6.343155044935565e-17,-0.29534334030069676,0.0,0.0,-7.520341071146877e-18,2.2322794012615925e-17,0.43571653670129384,4.014548430760779e-15,4.014548430760779e-15,-2.9867356714997525e-16,-1.1128090442306457e-16,-0.017566626909406545,-0.004305304417721121,-0.004305304417721123,-0.0013636138708954186,-0.00028575779922986825,-3.5330013729159555,-5.729387581688824,-8.079700410640703,-0.8128229786735159,0.5308584974815432,0.6029715164497319,-3.868906908424472],"bend":null,"cold_at":12},"roughness":{"raw":[-0.6056171207103709,0.2047189498196201,0.2047189498196201,0.20471894981962016,0.2047189498196194,0.13292050931712496,0.0,0.0,-1.154686711293125e-16,-4.017490567323849e-17,-0.020868325836051072,0.0,0.0,7.001406893620291e-17,3.196725738370538e-17,0.3580272432332712,-9.947610563073151e-16,-9.947610563073151e-16,-7.674921494673938e-16,-3.922762658942073e-17,0.003617381124091614,-0.005049809075861119,-0.00504980907586112,-0.00145905728871475,-0.00039629141042991906,-3.5443493682175227,-5.318622449624316,-8.118073458392761,-0.2814066737112284,0.09608536766699743,0.5332473032948551,-1.8605093951914817],"bend":null,"cold_at":12},"":{"raw":[-0.14431172607632284,0.20460583864429252,0.20460583864429252,0.2046058386442921,0.2046058386442923,0.09842897241053276,0.0,0.0,3.321976487570943e-17,-9.796239668717917e-19,-0.1345059809159281,0.0,0.0,-1.7723833180485458e-17,6.170631046457528e-19,0.22327844590128337,-3.0689319286753514e-16,-3.0689319286753514e-16,1.3324743446105138e-16,-5.5140018686405575e-18,0.027125683903962958,-0.0070095796750856655,-0.007009579675085665,-0.0022631729746033498,-0.00045541013789475996,-3.2049784825872925,-5.332605625927155,-8.07919758840207,-0.33481673193198497,-0.3677174880610545,0.3493086812681176,-0.5415282102071475],"bend":null,"cold_at":14}}}');
INSERT INTO public.states VALUES ('7b1b0a24ffdb', 'sobol', '{"position":2}');
INSERT INTO public.states VALUES ('136f69db5dad', 'sobol', '{"position":1}');
INSERT INTO public.versions VALUES ('20e7abfa2954', 1, '{"name":"films","parameters":[{"name":"T (°C)","min":180.0,"max":280.0,"step":0.5,"tolerance":2.0},{"name":"solvent","type":"categorical","values":["water","o''clock; --"]},{"name":"passes","type":"integer","min":1.0,"max":8.0,"when":{"solvent":["water"]}},{"name":"humidity","min":0.0,"max":100.0,"context":true}],"objectives":[{"name":"gloss","valid":[0.0,100.0],"goal":"max"},{"name":"heat","goal":"min","formula":"2 * `T (°C)`"}],"outcome_constraints":[{"name":"roughness","max":12.0}],"seed":7,"initial":4,"expire_after":4000000000.0}', 1799179033.709145, NULL);
INSERT INTO public.versions VALUES ('20e7abfa2954', 2, '{"name":"films","parameters":[{"name":"T (°C)","min":180.0,"max":280.0,"step":0.5,"tolerance":2.0},{"name":"solvent","type":"categorical","values":["water","o''clock; --"]},{"name":"passes","type":"integer","min":1.0,"max":8.0,"when":{"solvent":["water"]}},{"name":"humidity","min":0.0,"max":100.0,"context":true}],"objectives":[{"name":"gloss","valid":[0.0,100.0],"goal":"max"},{"name":"heat","goal":"min","formula":"2 * `T (°C)`"}],"outcome_constraints":[{"name":"roughness","max":12.0}],"seed":7,"initial":4,"budget":500,"expire_after":4000000000.0}', 1799179034.0993953, 'ada');
INSERT INTO public.versions VALUES ('7b1b0a24ffdb', 1, '{"name":"shelf","parameters":[{"name":"x","min":0.0,"max":1.0},{"name":"y","min":0.0,"max":1.0}],"objectives":[{"name":"f","goal":"min"},{"name":"g","goal":"min"}],"strategy":"sobol","seed":7}', 1799179034.2375953, NULL);
INSERT INTO public.versions VALUES ('136f69db5dad', 1, '{"parameters":[{"name":"x","min":0.0,"max":1.0},{"name":"y","min":0.0,"max":1.0}],"objectives":[{"name":"f","goal":"min"},{"name":"g","goal":"min"}],"strategy":"sobol","seed":7,"expire_after":0.01}', 1799179034.3852723, NULL);
INSERT INTO public.versions VALUES ('307d1e11206d', 1, '{"name":"interrupted","parameters":[{"name":"x","min":0.0,"max":1.0},{"name":"y","min":0.0,"max":1.0}],"objectives":[{"name":"f","goal":"min"},{"name":"g","goal":"min"}],"strategy":"sobol","seed":7}', 1799179034.6611843, NULL);
INSERT INTO public.workers VALUES ('6a3508e5736007d3', 'cpu', 'cpu', 1799179030.9480438);
INSERT INTO public.workers VALUES ('7fec19bd76cde14e', 'gpu', 'cpu', 1799179033.6435018);
INSERT INTO public.writes VALUES ('20e7abfa2954', 'experiments', 1, 'e6894629bb073990', '[1,2,3,4,5,6,7,8,9,10,11,12,13,14,15]');
INSERT INTO public.writes VALUES ('20e7abfa2954', 'experiments', 2, '859bf6801c4c2b5c', '[7,8,9]');
INSERT INTO public.writes VALUES ('20e7abfa2954', 'experiments', 3, 'ad2d97c296ff4761', '[7]');
INSERT INTO public.writes VALUES ('20e7abfa2954', 'experiments', 4, 'ae5f06d44935e7ae', '[7]');
INSERT INTO public.writes VALUES ('20e7abfa2954', 'experiments', 5, 'c0f62128e2323ec7', '[8]');
INSERT INTO public.writes VALUES ('20e7abfa2954', 'experiments', 6, '56790c4d364cbff4', '[8]');
INSERT INTO public.writes VALUES ('20e7abfa2954', 'experiments', 7, '7e699fb6e275ea6f', '[16,17,18,19]');
INSERT INTO public.writes VALUES ('20e7abfa2954', 'experiments', 8, 'bbb91a6f4e7b4e6a', '[16,17]');
INSERT INTO public.writes VALUES ('20e7abfa2954', 'experiments', 9, 'bc7377f69bb23672', '[11]');
INSERT INTO public.writes VALUES ('7b1b0a24ffdb', 'experiments', 1, '3cf990661f598ab8', '[1]');
INSERT INTO public.writes VALUES ('7b1b0a24ffdb', 'candidates', 1, '3614367eb14b3c70', '[1,2]');
INSERT INTO public.writes VALUES ('7b1b0a24ffdb', 'experiments', 2, '784ac06a73815042', '[2]');
INSERT INTO public.writes VALUES ('7b1b0a24ffdb', 'experiments', 3, 'f21bcb415cc0690d', '[2]');
INSERT INTO public.writes VALUES ('7b1b0a24ffdb', 'experiments', 4, '27db01a5006f6d52', '[3]');
INSERT INTO public.writes VALUES ('7b1b0a24ffdb', 'experiments', 5, '2321b81d11927fad', '[3]');
INSERT INTO public.writes VALUES ('7b1b0a24ffdb', 'candidates', 2, '16d3446abb445a49', '[3]');
INSERT INTO public.writes VALUES ('136f69db5dad', 'experiments', 1, 'b9ad342b7f00db58', '[1]');
INSERT INTO public.writes VALUES ('136f69db5dad', 'experiments', 2, '835586454b95227e', '[1]');
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.campaigns
    ADD CONSTRAINT campaigns_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.candidates
    ADD CONSTRAINT candidates_pkey PRIMARY KEY (campaign_id, id);
ALTER TABLE ONLY public.changes
    ADD CONSTRAINT changes_pkey PRIMARY KEY (campaign_id, experiment, revision);
ALTER TABLE ONLY public.experiments
    ADD CONSTRAINT experiments_pkey PRIMARY KEY (campaign_id, id);
ALTER TABLE ONLY public.fingerprints
    ADD CONSTRAINT fingerprints_pkey PRIMARY KEY (campaign_id, digest, experiment);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (campaign_id, kind, id);
ALTER TABLE ONLY public.receipts
    ADD CONSTRAINT receipts_pkey PRIMARY KEY (campaign_id, endpoint, station, key);
ALTER TABLE ONLY public.states
    ADD CONSTRAINT states_pkey PRIMARY KEY (campaign_id, strategy);
ALTER TABLE ONLY public.versions
    ADD CONSTRAINT versions_pkey PRIMARY KEY (campaign_id, version);
ALTER TABLE ONLY public.workers
    ADD CONSTRAINT workers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.writes
    ADD CONSTRAINT writes_pkey PRIMARY KEY (campaign_id, part, number);
CREATE UNIQUE INDEX campaigns_by_key ON public.campaigns USING btree (key);
CREATE UNIQUE INDEX campaigns_by_name ON public.campaigns USING btree (name);
CREATE INDEX candidates_by_external_id ON public.candidates USING btree (campaign_id, external_id);
CREATE INDEX experiments_by_expiry ON public.experiments USING btree (expires_at);
CREATE INDEX experiments_by_external_id ON public.experiments USING btree (campaign_id, external_id);
CREATE INDEX experiments_by_status ON public.experiments USING btree (campaign_id, status);
CREATE INDEX experiments_by_suggestion ON public.experiments USING btree (campaign_id, suggestion);
CREATE UNIQUE INDEX jobs_by_key ON public.jobs USING btree (campaign_id, kind, station, key);
CREATE INDEX jobs_by_state ON public.jobs USING btree (state, campaign_id);
ALTER TABLE ONLY public.candidates
    ADD CONSTRAINT candidates_campaign_id_fkey FOREIGN KEY (campaign_id) REFERENCES public.campaigns(id);
ALTER TABLE ONLY public.changes
    ADD CONSTRAINT changes_campaign_id_fkey FOREIGN KEY (campaign_id) REFERENCES public.campaigns(id);
ALTER TABLE ONLY public.experiments
    ADD CONSTRAINT experiments_campaign_id_fkey FOREIGN KEY (campaign_id) REFERENCES public.campaigns(id);
ALTER TABLE ONLY public.fingerprints
    ADD CONSTRAINT fingerprints_campaign_id_fkey FOREIGN KEY (campaign_id) REFERENCES public.campaigns(id);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_campaign_id_fkey FOREIGN KEY (campaign_id) REFERENCES public.campaigns(id);
ALTER TABLE ONLY public.receipts
    ADD CONSTRAINT receipts_campaign_id_fkey FOREIGN KEY (campaign_id) REFERENCES public.campaigns(id);
ALTER TABLE ONLY public.states
    ADD CONSTRAINT states_campaign_id_fkey FOREIGN KEY (campaign_id) REFERENCES public.campaigns(id);
ALTER TABLE ONLY public.versions
    ADD CONSTRAINT versions_campaign_id_fkey FOREIGN KEY (campaign_id) REFERENCES public.campaigns(id);
ALTER TABLE ONLY public.writes
    ADD CONSTRAINT writes_campaign_id_fkey FOREIGN KEY (campaign_id) REFERENCES public.campaigns(id);
