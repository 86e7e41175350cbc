SELECT team, MAX(pay) FROM staff;
