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
CREATE TABLE public.earlier (
    campaign_id text NOT NULL,
    name text NOT NULL,
    source text NOT NULL,
    size integer NOT NULL,
    parameters json NOT NULL,
    outcomes json NOT NULL,
    units json NOT NULL,
    digest text NOT NULL,
    results text NOT NULL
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
    finished_at double precision,
    failures_elsewhere integer DEFAULT 0 NOT NULL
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
INSERT INTO public.campaigns VALUES ('39e960227be8', 'films', NULL, NULL, '6417e7bcd5af7067d2c12537e6271d9d', '{"name":"films","parameters":[{"name":"T (°C)","min":180.0,"max":280.0,"step":0.5,"tolerance":2.0},{"name":"solvent","type":"categorical","values":["water","o''clock; --"]},{"name":"passes","type":"integer","min":1.0,"max":8.0,"when":{"solvent":["water"]}},{"name":"humidity","min":0.0,"max":100.0,"context":true}],"objectives":[{"name":"gloss","valid":[0.0,100.0],"goal":"max"},{"name":"heat","goal":"min","formula":"2 * `T (°C)`"}],"outcome_constraints":[{"name":"roughness","max":12.0}],"seed":7,"initial":4,"budget":500,"expire_after":4000000000.0}', 'active', 2, 26, 19, 0, '{"roughness":11.0}', 1799217138.3517854, 'c050515ce34971e3', 0, 1);
INSERT INTO public.campaigns VALUES ('9300989d2752', 'shelf', NULL, NULL, '92f0647a4fb62aa419b4b1f34e639663', '{"name":"shelf","parameters":[{"name":"x","min":0.0,"max":1.0},{"name":"y","min":0.0,"max":1.0}],"objectives":[{"name":"f","goal":"min"},{"name":"g","goal":"min"}],"strategy":"sobol","seed":7}', 'active', 1, 8, 3, 3, '{"f":1.0,"g":2.0}', 1799217139.570758, 'c050515ce34971e3', 0, 3);
INSERT INTO public.campaigns VALUES ('4bd58e527312', 'sequel', NULL, NULL, '8ad89a971d69ad2b2772193f5d12e695', '{"name":"sequel","parameters":[{"name":"T (°C)","min":180.0,"max":280.0,"step":0.5,"tolerance":2.0},{"name":"solvent","type":"categorical","values":["water","o''clock; --"]},{"name":"passes","type":"integer","min":1.0,"max":8.0,"when":{"solvent":["water"]}},{"name":"humidity","min":0.0,"max":100.0,"context":true}],"objectives":[{"name":"gloss","valid":[0.0,100.0],"goal":"max"},{"name":"heat","goal":"min","formula":"2 * `T (°C)`"}],"outcome_constraints":[{"name":"roughness","max":12.0}],"seed":7,"expire_after":4000000000.0,"learn_from":["films"]}', 'active', 1, 0, 0, 0, '{}', 1799217140.0095592, 'c050515ce34971e3', 0, 0);
INSERT INTO public.campaigns VALUES ('ad0e93bad2c6', NULL, 'no-name', 'ada', 'd937c8b66b9c4fbe98d9cea0c34f0826', '{"parameters":[{"name":"x","min":0.0,"max":1.0},{"name":"y","min":0.0,"max":1.0}],"objectives":[{"name":"f","goal":"min"},{"name":"g","goal":"min"}],"strategy":"sobol","seed":7,"expire_after":0.01}', 'archived', 1, 3, 1, 0, '{}', 1799217140.0325196, 'c050515ce34971e3', 0, 1);
INSERT INTO public.campaigns VALUES ('3d04eb07624a', 'interrupted', NULL, NULL, '8dc69303b70240a1adc3f5517361ae5f', '{"name":"interrupted","parameters":[{"name":"x","min":0.0,"max":1.0},{"name":"y","min":0.0,"max":1.0}],"objectives":[{"name":"f","goal":"min"},{"name":"g","goal":"min"}],"strategy":"sobol","seed":7}', 'active', 1, 0, 0, 0, '{}', 1799217140.8595119, 'c050515ce34971e3', 0, 5);
INSERT INTO public.candidates VALUES ('9300989d2752', 1, '{"x":0.1,"y":0.2}', '{}', 'C1');
INSERT INTO public.candidates VALUES ('9300989d2752', 2, '{"x":0.3,"y":0.4}', '{"vial":2}', 'C2');
INSERT INTO public.candidates VALUES ('9300989d2752', 3, '{"x":0.9,"y":0.9}', '{}', 'C9');
INSERT INTO public.changes VALUES ('39e960227be8', 1, 1, 'reported', 'completed', '{"T (°C)":190,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":11.1,"roughness":6.0}', '{}', 1799217138.4082808, NULL, NULL);
INSERT INTO public.changes VALUES ('39e960227be8', 2, 2, 'reported', 'completed', '{"T (°C)":200,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":22.2,"roughness":7.0}', '{}', 1799217138.4082808, NULL, NULL);
INSERT INTO public.changes VALUES ('39e960227be8', 3, 3, 'reported', 'completed', '{"T (°C)":210,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":33.3,"roughness":8.0}', '{}', 1799217138.4082808, NULL, NULL);
INSERT INTO public.changes VALUES ('39e960227be8', 4, 4, 'reported', 'completed', '{"T (°C)":220,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":44.4,"roughness":9.0}', '{}', 1799217138.4082808, NULL, NULL);
INSERT INTO public.changes VALUES ('39e960227be8', 5, 5, 'reported', 'completed', '{"T (°C)":230,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":55.5,"roughness":10.0}', '{}', 1799217138.4082808, NULL, NULL);
INSERT INTO public.changes VALUES ('39e960227be8', 6, 6, 'reported', 'completed', '{"T (°C)":240,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":66.6,"roughness":11.0}', '{}', 1799217138.4082808, NULL, NULL);
INSERT INTO public.changes VALUES ('39e960227be8', 7, 7, 'reported', 'completed', '{"T (°C)":250,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":870.0,"roughness":3.0}', '{}', 1799217138.4082808, NULL, NULL);
INSERT INTO public.changes VALUES ('39e960227be8', 8, 8, 'reported', 'completed', '{"T (°C)":255,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":101.0,"roughness":3.0}', '{}', 1799217138.4082808, NULL, NULL);
INSERT INTO public.changes VALUES ('39e960227be8', 9, 9, 'reported', 'completed', '{"T (°C)":260,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":104.0,"roughness":3.0}', '{}', 1799217138.4082808, NULL, NULL);
INSERT INTO public.changes VALUES ('39e960227be8', 10, 10, 'reported', 'partial', '{"T (°C)":265,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":40.0}', '{}', 1799217138.4082808, NULL, NULL);
INSERT INTO public.changes VALUES ('39e960227be8', 11, 11, 'reported', 'completed', '{"T (°C)":270,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":1.0,"roughness":1.0}', '{}', 1799217138.4082808, NULL, NULL);
INSERT INTO public.changes VALUES ('39e960227be8', 12, 12, 'reported', 'infeasible', '{"T (°C)":275,"solvent":"water","passes":2,"humidity":40.5}', '{}', '{}', 1799217138.4082808, NULL, NULL);
INSERT INTO public.changes VALUES ('39e960227be8', 13, 13, 'reported', 'error', '{"T (°C)":280,"solvent":"water","passes":2,"humidity":40.5}', '{}', '{}', 1799217138.4082808, NULL, NULL);
INSERT INTO public.changes VALUES ('39e960227be8', 14, 14, 'reported', 'completed', '{"T (°C)":190,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":11.1,"roughness":6.0}', '{}', 1799217138.4082808, NULL, NULL);
INSERT INTO public.changes VALUES ('39e960227be8', 15, 15, 'reported', 'completed', '{"T (°C)":185,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":20.0,"roughness":4.0}', '{"gloss":2.0}', 1799217138.4082808, NULL, NULL);
INSERT INTO public.changes VALUES ('39e960227be8', 7, 17, 'corrected', 'completed', '{"T (°C)":250,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":87.0,"roughness":3.0}', '{}', 1799217138.4693198, 'a slip', NULL);
INSERT INTO public.changes VALUES ('39e960227be8', 8, 19, 'corrected', 'completed', '{"T (°C)":255,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":101.0,"roughness":3.0}', '{}', 1799217138.5007892, NULL, NULL);
INSERT INTO public.changes VALUES ('39e960227be8', 16, 22, 'reported', 'completed', '{"T (°C)":180.25,"solvent":"water","passes":3,"humidity":45.0}', '{"gloss":50.0,"roughness":2.0}', '{}', 1799217139.013681, NULL, NULL);
INSERT INTO public.changes VALUES ('39e960227be8', 17, 23, 'reported', 'cancelled', '{"T (°C)":215.0,"solvent":"water","passes":3,"humidity":45.0}', '{}', '{}', 1799217139.013681, NULL, NULL);
INSERT INTO public.changes VALUES ('39e960227be8', 11, 24, 'corrected', 'excluded', '{"T (°C)":270,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":1.0,"roughness":1.0}', '{}', 1799217139.0850103, NULL, 'ada');
INSERT INTO public.changes VALUES ('9300989d2752', 1, 1, 'reported', 'completed', '{"x":0.1,"y":0.2}', '{"f":1.0,"g":2.0}', '{}', 1799217139.599231, NULL, NULL);
INSERT INTO public.changes VALUES ('9300989d2752', 2, 5, 'cancelled', 'cancelled', '{"x":0.3,"y":0.4}', '{}', '{}', 1799217139.7486742, NULL, NULL);
INSERT INTO public.changes VALUES ('9300989d2752', 3, 7, 'reported', 'completed', '{"x":0.3,"y":0.4}', '{"f":0.7,"g":1.1}', '{}', 1799217139.8658412, NULL, NULL);
INSERT INTO public.changes VALUES ('ad0e93bad2c6', 1, 2, 'expired', 'expired', '{"x":0.6504268515855074,"y":0.9173101615160704}', '{}', '{}', 1799217140.334179, NULL, NULL);
INSERT INTO public.earlier VALUES ('4bd58e527312', 'films', '39e960227be8', 13, '{"T (°C)":"number","solvent":"category","passes":"number","humidity":"number"}', '{"gloss":12,"roughness":12}', '{}', 'eee508b6677f496d6a69ca66603d4ece', '{"numbers":{"T (°C)":[190.0,200.0,210.0,220.0,230.0,240.0,250.0,255.0,260.0,265.0,190.0,185.0,180.25],"passes":[2.0,2.0,2.0,2.0,2.0,2.0,2.0,2.0,2.0,2.0,2.0,2.0,3.0],"humidity":[40.5,40.5,40.5,40.5,40.5,40.5,40.5,40.5,40.5,40.5,40.5,40.5,45.0]},"categories":{"solvent":["water","water","water","water","water","water","water","water","water","water","water","water","water"]},"readings":{"gloss":[11.1,22.2,33.3,44.4,55.5,66.6,87.0,101.0,null,40.0,11.1,20.0,50.0],"roughness":[6.0,7.0,8.0,9.0,10.0,11.0,3.0,3.0,3.0,null,6.0,4.0,2.0]},"sd":{"gloss":[null,null,null,null,null,null,null,null,null,null,null,2.0,null]}}');
INSERT INTO public.experiments VALUES ('39e960227be8', 1, 'completed', '{"T (°C)":190,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":11.1,"roughness":6.0}', '{}', '{}', '{}', '[]', '[]', 1799217138.4077473, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.experiments VALUES ('39e960227be8', 2, 'completed', '{"T (°C)":200,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":22.2,"roughness":7.0}', '{}', '{}', '{}', '[]', '[]', 1799217138.4079232, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.experiments VALUES ('39e960227be8', 3, 'completed', '{"T (°C)":210,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":33.3,"roughness":8.0}', '{}', '{}', '{}', '[]', '[]', 1799217138.4079733, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.experiments VALUES ('39e960227be8', 4, 'completed', '{"T (°C)":220,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":44.4,"roughness":9.0}', '{}', '{}', '{}', '[]', '[]', 1799217138.4080045, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.experiments VALUES ('39e960227be8', 5, 'completed', '{"T (°C)":230,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":55.5,"roughness":10.0}', '{}', '{}', '{}', '[]', '[]', 1799217138.4080296, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.experiments VALUES ('39e960227be8', 6, 'completed', '{"T (°C)":240,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":66.6,"roughness":11.0}', '{}', '{}', '{}', '[]', '[]', 1799217138.4080565, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.experiments VALUES ('39e960227be8', 7, 'completed', '{"T (°C)":250,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":87.0,"roughness":3.0}', '{}', '{}', '{}', '[]', '[]', 1799217138.4080796, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.experiments VALUES ('39e960227be8', 8, 'completed', '{"T (°C)":255,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":101.0,"roughness":3.0}', '{}', '{}', '{}', '[]', '["gloss"]', 1799217138.4081018, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.experiments VALUES ('39e960227be8', 9, 'completed', '{"T (°C)":260,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":104.0,"roughness":3.0}', '{}', '{}', '{}', '["gloss"]', '[]', 1799217138.408124, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.experiments VALUES ('39e960227be8', 10, 'partial', '{"T (°C)":265,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":40.0}', '{}', '{}', '{}', '[]', '[]', 1799217138.4081466, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.experiments VALUES ('39e960227be8', 11, 'excluded', '{"T (°C)":270,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":1.0,"roughness":1.0}', '{}', '{}', '{}', '[]', '[]', 1799217138.40817, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.experiments VALUES ('39e960227be8', 12, 'infeasible', '{"T (°C)":275,"solvent":"water","passes":2,"humidity":40.5}', '{}', '{}', '{}', '{}', '[]', '[]', 1799217138.408191, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.experiments VALUES ('39e960227be8', 13, 'error', '{"T (°C)":280,"solvent":"water","passes":2,"humidity":40.5}', '{}', '{}', '{}', '{}', '[]', '[]', 1799217138.4082115, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.experiments VALUES ('39e960227be8', 14, 'completed', '{"T (°C)":190,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":11.1,"roughness":6.0}', '{}', '{}', '{}', '[]', '[]', 1799217138.4082325, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.experiments VALUES ('39e960227be8', 15, 'completed', '{"T (°C)":185,"solvent":"water","passes":2,"humidity":40.5}', '{"gloss":20.0,"roughness":4.0}', '{"gloss":2.0}', '{}', '{"well":["A",1]}', '[]', '[]', 1799217138.4082522, NULL, NULL, NULL, 'A1', NULL);
INSERT INTO public.experiments VALUES ('39e960227be8', 16, 'completed', '{"T (°C)":180.25,"solvent":"water","passes":3,"humidity":45.0}', '{"gloss":50.0,"roughness":2.0}', '{}', '{"gloss":[18.117544240746277,25.10547763113855],"roughness":[4.522755849892046,2.2306803603948753]}', '{}', '[]', '[]', 1799217138.9743319, '{"T (°C)":180.0,"solvent":"water","passes":3,"humidity":45.0}', 1, 'qnehvi', NULL, NULL);
INSERT INTO public.experiments VALUES ('39e960227be8', 17, 'cancelled', '{"T (°C)":215.0,"solvent":"water","passes":3,"humidity":45.0}', '{}', '{}', '{"gloss":[36.29783796145976,24.568190106995083],"roughness":[8.287063973339968,2.016713779046832]}', '{}', '[]', '[]', 1799217138.9743319, NULL, 1, 'qnehvi', NULL, NULL);
INSERT INTO public.experiments VALUES ('39e960227be8', 18, 'pending', '{"T (°C)":230.0,"solvent":"water","passes":3,"humidity":45.0}', '{}', '{}', '{"gloss":[51.80415078904324,24.727743366156194],"roughness":[9.564096158415113,2.018340399144564]}', '{}', '[]', '[]', 1799217138.9743319, NULL, 1, 'qnehvi', NULL, 5799217138.974332);
INSERT INTO public.experiments VALUES ('39e960227be8', 19, 'pending', '{"T (°C)":203.0,"solvent":"water","passes":3,"humidity":45.0}', '{}', '{}', '{"gloss":[26.550818273629574,24.563941463711423],"roughness":[7.046036956007487,1.9886036672884495]}', '{}', '[]', '[]', 1799217138.9743319, NULL, 1, 'qnehvi', NULL, 5799217138.974332);
INSERT INTO public.experiments VALUES ('9300989d2752', 1, 'completed', '{"x":0.1,"y":0.2}', '{"f":1.0,"g":2.0}', '{}', '{}', '{}', '[]', '[]', 1799217139.5991206, NULL, NULL, NULL, 'C1', NULL);
INSERT INTO public.experiments VALUES ('9300989d2752', 2, 'cancelled', '{"x":0.3,"y":0.4}', '{}', '{}', '{}', '{"vial":2}', '[]', '[]', 1799217139.6999671, NULL, 1, 'sobol', 'C2', NULL);
INSERT INTO public.experiments VALUES ('9300989d2752', 3, 'completed', '{"x":0.3,"y":0.4}', '{"f":0.7,"g":1.1}', '{}', '{}', '{"vial":2}', '[]', '[]', 1799217139.8152468, NULL, 2, 'sobol', 'C2', NULL);
INSERT INTO public.experiments VALUES ('ad0e93bad2c6', 1, 'expired', '{"x":0.6504268515855074,"y":0.9173101615160704}', '{}', '{}', '{}', '{}', '[]', '[]', 1799217140.0990767, NULL, 1, 'sobol', NULL, NULL);
INSERT INTO public.fingerprints VALUES ('39e960227be8', '8bcf708b6d91ea360c7ce54b5c682db5', 7);
INSERT INTO public.fingerprints VALUES ('39e960227be8', '9c4c86346463cf0e3d10e3de31a295ec', 2);
INSERT INTO public.fingerprints VALUES ('39e960227be8', '860c670310389a9389bed99b79ff09dd', 4);
INSERT INTO public.fingerprints VALUES ('39e960227be8', '37eb915655caaf9240d822693e198b1d', 12);
INSERT INTO public.fingerprints VALUES ('39e960227be8', 'f86573781a6daf162bb91d9fee990ef6', 11);
INSERT INTO public.fingerprints VALUES ('39e960227be8', '30f3b45159dadc834e42ff5a3adef6af', 5);
INSERT INTO public.fingerprints VALUES ('39e960227be8', 'c0889a8327b005f874ceb2a98af745b0', 13);
INSERT INTO public.fingerprints VALUES ('39e960227be8', 'f56051781d84b605f0c866098b211e7b', 14);
INSERT INTO public.fingerprints VALUES ('39e960227be8', '143dab7517b4a70ff64c612dd0bdf568', 10);
INSERT INTO public.fingerprints VALUES ('39e960227be8', 'ba8b854a888847c6cc2b1fdf2af89e5d', 9);
INSERT INTO public.fingerprints VALUES ('39e960227be8', '78fafd97055f703892732163712469af', 3);
INSERT INTO public.fingerprints VALUES ('39e960227be8', '66f1b49b62b1a2fa13d838a94d962ee9', 8);
INSERT INTO public.fingerprints VALUES ('39e960227be8', 'dadec52dd27640819aa4eff121db6046', 6);
INSERT INTO public.fingerprints VALUES ('39e960227be8', 'f56051781d84b605f0c866098b211e7b', 1);
INSERT INTO public.fingerprints VALUES ('39e960227be8', '7bdd795c1947457d84e269ddbfb708ee', 15);
INSERT INTO public.fingerprints VALUES ('39e960227be8', '9a6282edc9f3bd1b92422bb38670c14d', 7);
INSERT INTO public.fingerprints VALUES ('39e960227be8', '9b645ed4f0a51b8108bc62d9495f1d70', 17);
INSERT INTO public.fingerprints VALUES ('39e960227be8', '1cf3cbf5995c171ad5048759ee09d4d7', 16);
INSERT INTO public.fingerprints VALUES ('39e960227be8', '430ba09d8f8c418f3b649e018c490d2e', 11);
INSERT INTO public.fingerprints VALUES ('9300989d2752', 'ac9170feee11ce2eb638ab4fc8c8adc5', 1);
INSERT INTO public.fingerprints VALUES ('9300989d2752', 'ad3a052b1df38ff1d17d4cf77218955e', 2);
INSERT INTO public.fingerprints VALUES ('9300989d2752', '3eb7ebb3e1fb393e0a540108b24c4fbf', 3);
INSERT INTO public.fingerprints VALUES ('ad0e93bad2c6', 'f4f48254eacf8cc9246a9aa78745e77f', 1);
INSERT INTO public.jobs VALUES ('39e960227be8', 'suggestion', 1, 'ready', 'gpu', '{"count":4,"fixed":{"humidity":45}}', '669b9f4b9455a280a311af5567cc7de2', 'ot2', '[]', 1, 0, 0, false, 1799217138.543192, 'plate-1', NULL, NULL, '3ec78ae2c3e8106f', NULL, NULL, 1799217138.563169, 1799217138.9801626, 0);
INSERT INTO public.jobs VALUES ('39e960227be8', 'predictions', 1, 'ready', 'gpu', '{"points":[{"T (°C)":190,"solvent":"water","passes":2,"humidity":40.5}]}', '1000e7ee09386dc2860f959b8a6286b9', '', '[]', 1, 0, 0, false, 1799217139.1935194, NULL, '{"predictions":[{"parameters":{"humidity":40.5,"T (°C)":190,"solvent":"water","passes":2},"predicted":{"gloss":{"mean":19.20287254395931,"sd":9.892692875471667},"roughness":{"mean":5.40624386616707,"sd":1.2287068941515047},"heat":{"mean":380.0,"sd":0.0}},"success":0.9645512473372482}]}', NULL, '0801938bff666dfb', NULL, NULL, 1799217139.2261186, 1799217139.2939649, 0);
INSERT INTO public.jobs VALUES ('39e960227be8', 'insights', 1, 'ready', 'gpu', '{"points":[]}', '5e8defc16945a41d05214c01b8c9d018', '', '[]', 1, 0, 0, false, 1799217139.3245645, NULL, '{"outcomes":{"gloss":{"importance":{"T (°C)":0.9696136265148589,"solvent":0.0,"passes":0.028279204693680483,"humidity":0.002107168791460538},"results":12,"r2":0.490957810821843,"rmse":19.047084379376905,"likeness":{}},"roughness":{"importance":{"T (°C)":0.9875675539481148,"solvent":0.0,"passes":0.011844857053777262,"humidity":0.0005875889981080512},"results":12,"r2":0.6510894656241639,"rmse":1.798708488846556,"likeness":{}}}}', NULL, '7e877de057f9f8bd', NULL, NULL, 1799217139.353531, 1799217139.441808, 0);
INSERT INTO public.jobs VALUES ('39e960227be8', 'front', 1, 'ready', 'gpu', '{"points":[]}', '5e8defc16945a41d05214c01b8c9d018', '', '[]', 1, 0, 0, false, 1799217139.4665918, NULL, '{"next":null,"experiments":[{"id":8,"status":"completed","parameters":{"T (°C)":255,"solvent":"water","passes":2,"humidity":40.5},"outcomes":{"gloss":101.0,"roughness":3.0,"heat":510.0},"sd":{},"feasible":true,"flags":[],"held":[],"cheap":false,"suggestion":null,"strategy":null,"suggested":null,"predicted":{"gloss":{"mean":93.11200614383597,"sd":12.13143378891301},"roughness":{"mean":2.8239306750627553,"sd":1.2169806596526005}},"external_id":null,"metadata":{}},{"id":7,"status":"completed","parameters":{"T (°C)":250,"solvent":"water","passes":2,"humidity":40.5},"outcomes":{"gloss":87.0,"roughness":3.0,"heat":500.0},"sd":{},"feasible":true,"flags":[],"held":[],"cheap":false,"suggestion":null,"strategy":null,"suggested":null,"predicted":{"gloss":{"mean":88.20082501076598,"sd":10.522972180283766},"roughness":{"mean":3.9410585275488703,"sd":1.3211208066098055}},"external_id":null,"metadata":{}},{"id":6,"status":"completed","parameters":{"T (°C)":240,"solvent":"water","passes":2,"humidity":40.5},"outcomes":{"gloss":66.6,"roughness":11.0,"heat":480.0},"sd":{},"feasible":true,"flags":[],"held":[],"cheap":false,"suggestion":null,"strategy":null,"suggested":null,"predicted":{"gloss":{"mean":69.0218103589805,"sd":10.579020791557316},"roughness":{"mean":10.013006504391587,"sd":1.3865779598361239}},"external_id":null,"metadata":{}},{"id":5,"status":"completed","parameters":{"T (°C)":230,"solvent":"water","passes":2,"humidity":40.5},"outcomes":{"gloss":55.5,"roughness":10.0,"heat":460.0},"sd":{},"feasible":true,"flags":[],"held":[],"cheap":false,"suggestion":null,"strategy":null,"suggested":null,"predicted":{"gloss":{"mean":54.770142042498776,"sd":10.107409112437571},"roughness":{"mean":10.255929458858091,"sd":1.2714589665095068}},"external_id":null,"metadata":{}},{"id":16,"status":"completed","parameters":{"T (°C)":180.25,"solvent":"water","passes":3,"humidity":45.0},"outcomes":{"gloss":50.0,"roughness":2.0,"heat":360.5},"sd":{},"feasible":true,"flags":[],"held":[],"cheap":false,"suggestion":1,"strategy":"qnehvi","suggested":{"T (°C)":180.0,"solvent":"water","passes":3,"humidity":45.0},"predicted":{"gloss":{"mean":46.31417309644486,"sd":11.894061483837906},"roughness":{"mean":2.397946366592058,"sd":1.375928175720945}},"external_id":null,"metadata":{}}],"hypervolume":11013.186648248253,"approximate":false,"reference":{"gloss":2.1099999999999994,"heat":546.95}}', NULL, 'd3ccd52d5bcfa8d1', NULL, NULL, 1799217139.4812882, 1799217139.547935, 0);
INSERT INTO public.jobs VALUES ('9300989d2752', 'suggestion', 1, 'ready', 'cpu', '{}', '2afb9b83f9314e5d029766197f539792', '', '[]', 1, 0, 0, false, 1799217139.6281264, NULL, NULL, NULL, '6f03ecd05ef015b0', NULL, NULL, 1799217139.6564484, 1799217139.7195761, 0);
INSERT INTO public.jobs VALUES ('9300989d2752', 'suggestion', 2, 'ready', 'cpu', '{}', '2afb9b83f9314e5d029766197f539792', '', '[]', 1, 0, 0, false, 1799217139.76976, NULL, NULL, NULL, '080dd1d6744da563', NULL, NULL, 1799217139.7917585, 1799217139.8228986, 0);
INSERT INTO public.jobs VALUES ('9300989d2752', 'suggestion', 3, 'refused', 'cpu', '{}', '2afb9b83f9314e5d029766197f539792', '', '[]', 1, 0, 0, false, 1799217139.9117112, NULL, '{"type":"about:blank","title":"Conflict","status":409,"code":"space_exhausted","detail":"every recipe that this request allows has been suggested or run","field":null,"given":null,"allowed":null,"errors":[{"detail":"every recipe that this request allows has been suggested or run","code":"space_exhausted","field":null,"given":null,"allowed":null,"row":null}]}', NULL, 'eb38c9b8acbdd643', NULL, NULL, 1799217139.933629, 1799217139.9689164, 0);
INSERT INTO public.jobs VALUES ('ad0e93bad2c6', 'suggestion', 1, 'ready', 'cpu', '{}', '2afb9b83f9314e5d029766197f539792', '', '[]', 1, 0, 0, false, 1799217140.0547326, NULL, NULL, NULL, 'a7e258dbf6bad01a', NULL, NULL, 1799217140.0808866, 1799217140.1003687, 0);
INSERT INTO public.jobs VALUES ('3d04eb07624a', 'suggestion', 1, 'failed', 'cpu', '{"count":2}', 'a77249b5fb1a65d1fdf4ae4966b7d74b', '', '[]', 2, 2, 3, false, 1799217141.2747624, 'failed', '{"type":"about:blank","title":"Service Unavailable","status":503,"code":"job_failed","detail":"3 attempts failed, the last because its worker died; ask again to retry","field":null,"given":null,"allowed":null,"errors":[{"detail":"3 attempts failed, the last because its worker died; ask again to retry","code":"job_failed","field":null,"given":null,"allowed":null,"row":null}]}', 'robot', NULL, NULL, NULL, NULL, 1799217141.2847254, 0);
INSERT INTO public.jobs VALUES ('3d04eb07624a', 'suggestion', 2, 'cancelled', 'cpu', '{"count":2}', 'a77249b5fb1a65d1fdf4ae4966b7d74b', '', '[]', 0, 0, 0, false, 1799217141.2854111, 'cancelled', NULL, 'robot', NULL, NULL, NULL, NULL, 1799217141.2859745, 0);
INSERT INTO public.jobs VALUES ('3d04eb07624a', 'suggestion', 3, 'running', 'cpu', '{"count":2}', 'a77249b5fb1a65d1fdf4ae4966b7d74b', '', '[]', 1, 0, 0, false, 1799217141.2924964, 'running', NULL, 'robot', NULL, 1799217156.293055, NULL, 1799217141.293055, NULL, 0);
INSERT INTO public.jobs VALUES ('3d04eb07624a', 'suggestion', 4, 'queued', 'cpu', '{"count":2}', 'a77249b5fb1a65d1fdf4ae4966b7d74b', '', '[]', 0, 0, 0, false, 1799217141.293578, 'queued', NULL, 'robot', NULL, 1799217142.2935805, 1799217201.2934163, NULL, NULL, 0);
INSERT INTO public.jobs VALUES ('3d04eb07624a', 'suggestion', 5, 'queued', 'cpu', '{"count":2}', 'a77249b5fb1a65d1fdf4ae4966b7d74b', '', '["This batch is a fallback from the cpu queue: the request''s deadline passed."]', 1, 0, 0, true, 1799217141.2942069, 'fallback', NULL, 'robot', NULL, 1799217142.2945118, NULL, NULL, NULL, 0);
INSERT INTO public.receipts VALUES ('39e960227be8', 'Receipt', 'ot2', 'run-1', '3159a294328c76bedc2c1ebfdd7212d3', '{"results":[{"row":1,"experiment":16,"action":"closed","status":"completed"},{"row":2,"experiment":17,"action":"closed","status":"cancelled"}],"skipped":[],"notices":[],"dry_run":false}');
INSERT INTO public.receipts VALUES ('9300989d2752', 'PoolReceipt', '', 'stock', 'cf4f5969d05e8e7b5f1a729ca45180da', '{"results":[{"row":1,"experiment":1,"action":"created","status":"completed"}],"skipped":[],"notices":[],"dry_run":false,"added":2,"pool_size":2}');
INSERT INTO public.states VALUES ('39e960227be8', 'qnehvi', '{"averaged ebc23efa6ad0a933":{"gloss":[11,null,[[-0.2712,-0.3975,-0.5442,-0.7396,1.0155,0.7436,0.5358,1.7917,-0.8354,-0.6352],[-1.3539,-0.0479,-0.3551,0.5063,1.9714,1.2155,-0.5267,-0.8356,-1.1535,-0.8431],[-0.7711,0.8819,0.5246,1.1117,-0.8734,1.7875,-0.6923,-0.1505,-1.9414,-1.0673],[0.7541,-1.2639,0.0771,-0.5554,-0.6362,1.1078,-0.5115,0.3593,-0.9977,1.1176],[-0.1662,0.1424,-0.5057,1.2615,-0.6478,1.4418,-1.5435,-1.1339,-1.1141,1.6433],[-0.3141,-0.8823,-0.5062,1.2293,-0.8625,1.3915,0.4526,-0.426,-0.4576,-1.5678],[0.5788,0.2393,-1.3321,-0.6462,-0.5011,1.5992,0.7511,-0.9553,0.4464,2.0725],[-0.7728,0.5383,0.0421,0.7574,-1.4724,1.3418,0.965,1.5842,-1.8603,-0.1238]]],"roughness":[11,null,[[-1.1722,1.3826,-0.7938,1.6121,2.7438,0.1728,-0.1501,1.2792,0.2958,0.45],[-1.0389,0.8549,-1.3124,-0.3242,-0.6579,1.3699,0.8198,0.3299,-1.3795,0.4662],[-1.0757,0.3251,-1.1847,0.3576,-1.5805,0.6654,-0.5556,-1.177,-1.0347,-0.4082],[-0.0166,0.3797,-2.2836,0.2637,0.0159,1.0352,-0.3795,0.1125,-0.0915,-0.5368],[-0.5154,0.8756,-0.7204,-0.2146,-0.0981,1.2534,-0.5651,0.1585,-0.0108,1.0124],[-0.9391,-0.3146,-2.2438,2.3886,0.4581,0.1922,0.7356,2.1921,0.1168,0.178],[-0.3732,1.3433,-0.0299,-0.7479,0.2986,0.9743,1.9931,0.2529,-0.6758,-0.2826],[-1.2265,0.5342,-0.7884,-0.0103,1.9997,0.5295,-0.4432,0.2051,-1.2507,-0.4822]]],"":[13,null,[[1.1874,-0.9764,-0.193,0.4601,3.3351,1.421,-0.9436,-0.4543,-0.9425,0.1408],[-0.5772,0.5468,-0.9981,-1.9938,-0.0425,0.3975,0.0529,-0.9763,0.5511,-1.0174],[-0.9017,0.1672,-0.1928,0.1835,-2.0036,0.9787,0.0636,-1.5729,-0.8613,-0.3356],[1.5443,-0.5732,-0.5122,0.3626,-0.0789,2.2473,-0.0972,0.8412,-0.1963,-1.0806],[-0.8507,0.7927,-0.6586,1.077,-0.8717,-0.1607,-1.6558,0.6752,-2.0348,-0.3632],[-0.9797,-1.5981,-2.5289,-0.1768,-0.4747,2.1545,1.1016,0.7161,-0.2173,0.4891],[0.0126,-0.6055,-0.2452,-1.0935,-1.6447,-0.538,0.4303,0.7183,0.8675,0.1328],[-0.7366,1.0665,-0.0116,-0.2769,-0.4526,0.6541,-0.1057,-1.3885,0.2228,-1.8759]]]}}');
INSERT INTO public.states VALUES ('9300989d2752', 'sobol', '{"position":2}');
INSERT INTO public.states VALUES ('ad0e93bad2c6', 'sobol', '{"position":1}');
INSERT INTO public.versions VALUES ('39e960227be8', 1, '{"name":"films","parameters":[{"name":"T (°C)","min":180.0,"max":280.0,"step":0.5,"tolerance":2.0},{"name":"solvent","type":"categorical","values":["water","o''clock; --"]},{"name":"passes","type":"integer","min":1.0,"max":8.0,"when":{"solvent":["water"]}},{"name":"humidity","min":0.0,"max":100.0,"context":true}],"objectives":[{"name":"gloss","valid":[0.0,100.0],"goal":"max"},{"name":"heat","goal":"min","formula":"2 * `T (°C)`"}],"outcome_constraints":[{"name":"roughness","max":12.0}],"seed":7,"initial":4,"expire_after":4000000000.0}', 1799217138.3517854, NULL);
INSERT INTO public.versions VALUES ('39e960227be8', 2, '{"name":"films","parameters":[{"name":"T (°C)","min":180.0,"max":280.0,"step":0.5,"tolerance":2.0},{"name":"solvent","type":"categorical","values":["water","o''clock; --"]},{"name":"passes","type":"integer","min":1.0,"max":8.0,"when":{"solvent":["water"]}},{"name":"humidity","min":0.0,"max":100.0,"context":true}],"objectives":[{"name":"gloss","valid":[0.0,100.0],"goal":"max"},{"name":"heat","goal":"min","formula":"2 * `T (°C)`"}],"outcome_constraints":[{"name":"roughness","max":12.0}],"seed":7,"initial":4,"budget":500,"expire_after":4000000000.0}', 1799217139.1510355, 'ada');
INSERT INTO public.versions VALUES ('9300989d2752', 1, '{"name":"shelf","parameters":[{"name":"x","min":0.0,"max":1.0},{"name":"y","min":0.0,"max":1.0}],"objectives":[{"name":"f","goal":"min"},{"name":"g","goal":"min"}],"strategy":"sobol","seed":7}', 1799217139.570758, NULL);
INSERT INTO public.versions VALUES ('4bd58e527312', 1, '{"name":"sequel","parameters":[{"name":"T (°C)","min":180.0,"max":280.0,"step":0.5,"tolerance":2.0},{"name":"solvent","type":"categorical","values":["water","o''clock; --"]},{"name":"passes","type":"integer","min":1.0,"max":8.0,"when":{"solvent":["water"]}},{"name":"humidity","min":0.0,"max":100.0,"context":true}],"objectives":[{"name":"gloss","valid":[0.0,100.0],"goal":"max"},{"name":"heat","goal":"min","formula":"2 * `T (°C)`"}],"outcome_constraints":[{"name":"roughness","max":12.0}],"seed":7,"expire_after":4000000000.0,"learn_from":["films"]}', 1799217140.0095592, NULL);
INSERT INTO public.versions VALUES ('ad0e93bad2c6', 1, '{"parameters":[{"name":"x","min":0.0,"max":1.0},{"name":"y","min":0.0,"max":1.0}],"objectives":[{"name":"f","goal":"min"},{"name":"g","goal":"min"}],"strategy":"sobol","seed":7,"expire_after":0.01}', 1799217140.0325196, NULL);
INSERT INTO public.versions VALUES ('3d04eb07624a', 1, '{"name":"interrupted","parameters":[{"name":"x","min":0.0,"max":1.0},{"name":"y","min":0.0,"max":1.0}],"objectives":[{"name":"f","goal":"min"},{"name":"g","goal":"min"}],"strategy":"sobol","seed":7}', 1799217140.8595119, NULL);
INSERT INTO public.workers VALUES ('6ec013358ac1cdd0', 'cpu', 'cpu', 1799217136.6684194);
INSERT INTO public.workers VALUES ('4cee3e18931a1e27', 'gpu', 'cpu', 1799217138.216799);
INSERT INTO public.writes VALUES ('39e960227be8', 'experiments', 1, '0d7ee9fa7b0c8bd4', '[1,2,3,4,5,6,7,8,9,10,11,12,13,14,15]');
INSERT INTO public.writes VALUES ('39e960227be8', 'experiments', 2, '26e19cc089f2f53e', '[7,8,9]');
INSERT INTO public.writes VALUES ('39e960227be8', 'experiments', 3, '8a89ac9833fbb2d1', '[7]');
INSERT INTO public.writes VALUES ('39e960227be8', 'experiments', 4, 'd86e6edd40db9f88', '[7]');
INSERT INTO public.writes VALUES ('39e960227be8', 'experiments', 5, '2486721aa3e369c9', '[8]');
INSERT INTO public.writes VALUES ('39e960227be8', 'experiments', 6, '4ca37eba6b8aa757', '[8]');
INSERT INTO public.writes VALUES ('39e960227be8', 'experiments', 7, 'c7f45bcec74d6998', '[16,17,18,19]');
INSERT INTO public.writes VALUES ('39e960227be8', 'experiments', 8, 'b27d4e2d7a628680', '[16,17]');
INSERT INTO public.writes VALUES ('39e960227be8', 'experiments', 9, '1dcab2219c53b8e1', '[11]');
INSERT INTO public.writes VALUES ('9300989d2752', 'experiments', 1, '95fadc5eb20c7075', '[1]');
INSERT INTO public.writes VALUES ('9300989d2752', 'candidates', 1, 'd650bcab14ee22ea', '[1,2]');
INSERT INTO public.writes VALUES ('9300989d2752', 'experiments', 2, '6a006802b049d625', '[2]');
INSERT INTO public.writes VALUES ('9300989d2752', 'experiments', 3, '6281d5371e337450', '[2]');
INSERT INTO public.writes VALUES ('9300989d2752', 'experiments', 4, '2144c32f2f845f88', '[3]');
INSERT INTO public.writes VALUES ('9300989d2752', 'experiments', 5, '48adf2ec983d3c62', '[3]');
INSERT INTO public.writes VALUES ('9300989d2752', 'candidates', 2, 'a61f01810e042139', '[3]');
INSERT INTO public.writes VALUES ('ad0e93bad2c6', 'experiments', 1, '37393bcac54f5472', '[1]');
INSERT INTO public.writes VALUES ('ad0e93bad2c6', 'experiments', 2, 'a0bb75630a46481e', '[1]');
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.campaigns
    ADD CONSTRAINT campaigns_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.candidates
    ADD CONSTRAINT candidates_pkey PRIMARY KEY (campaign_id, id);
ALTER TABLE ONLY public.changes
    ADD CONSTRAINT changes_pkey PRIMARY KEY (campaign_id, experiment, revision);
ALTER TABLE ONLY public.earlier
    ADD CONSTRAINT earlier_pkey PRIMARY KEY (campaign_id, name);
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
ALTER TABLE ONLY public.earlier
    ADD CONSTRAINT earlier_campaign_id_fkey FOREIGN KEY (campaign_id) REFERENCES public.campaigns(id);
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
