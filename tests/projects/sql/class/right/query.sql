SELECT team, MAX(pay) FROM staff GROUP BY team ORDER BY team;
