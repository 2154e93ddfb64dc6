-- Three made-up data sets that end today. h is a seeded hash, so every run has the same rows.
CREATE TEMP TABLE n AS
WITH RECURSIVE s(i, h) AS (SELECT 0, 7 UNION ALL SELECT i + 1, (h * 48271) % 2147483647 FROM s WHERE i < 2999)
SELECT i, h, (h * 16807) % 2147483647 AS g FROM s;

-- A shop. The wiki gets it as a spreadsheet saves it.
CREATE TEMP TABLE orders AS SELECT
  10000 + i AS order_id,
  date('now', -(h % 800) || ' days') AS order_date,
  '["North","South","East","West"]' ->> (g % 4) AS region,
  '["Desk","Chair","Lamp","Monitor","Keyboard","Standing Desk","Cable"]' ->> (h / 800 % 7) AS product,
  '["Online","Retail","Wholesale"]' ->> (g / 4 % 3) AS channel,
  '["shipped","shipped","shipped","returned","pending"]' ->> (g / 12 % 5) AS status,
  1 + g / 60 % 9 AS quantity,
  (500 + h / 5600 % 250000) / 100.0 AS revenue,
  iif(g % 11 = 0, NULL, g / 540 % 30) AS discount
FROM n;

-- Weather, as a TSV file.
CREATE TEMP TABLE weather AS SELECT
  date('now', -(i / 4) || ' days') AS day,
  '["Oslo","Lisbon","São Paulo","Nairobi"]' ->> (i % 4) AS city,
  (h % 3500) / 100.0 - 5 AS temperature,
  iif(g % 13 = 0, NULL, (g % 2000) / 100.0) AS rainfall,
  (h / 3500 % 9000) / 100.0 AS wind_speed
FROM n;

-- A lending library, as this database.
CREATE TABLE branches (id INTEGER PRIMARY KEY, name TEXT, district TEXT);
INSERT INTO branches VALUES (1, 'Central', 'Downtown'), (2, 'Harbour', 'Downtown'), (3, 'Hillside', 'Suburbs'), (4, 'Riverside', 'Suburbs');
CREATE TABLE books (id INTEGER PRIMARY KEY, title TEXT, genre TEXT, pages INTEGER);
INSERT INTO books SELECT i + 1, 'Volume ' || char(65 + i % 26, 65 + i / 26), '["Mystery","Science","Poetry","History","Travel"]' ->> (h % 5), 80 + g % 700 FROM n WHERE i < 40;
CREATE TABLE loans (
  id INTEGER PRIMARY KEY, book_id INTEGER REFERENCES books, branch_id INTEGER REFERENCES branches,
  borrowed_at TEXT, member_type TEXT, days_kept INTEGER, fine REAL);
INSERT INTO loans SELECT i + 1, 1 + h % 40 * (g % 40) / 40, 1 + g / 40 % 4, datetime('now', -(h / 40 % 34560000) || ' seconds'),
  '["adult","adult","student","child","senior"]' ->> (g / 160 % 5), 1 + g / 800 % 45, iif(h % 5 = 0, (h / 5 % 2000) / 100.0, 0) FROM n;

CREATE TEMP VIEW lent AS SELECT loans.*, title, genre, pages, name AS branch, district
FROM loans JOIN books ON books.id = book_id JOIN branches ON branches.id = branch_id;
