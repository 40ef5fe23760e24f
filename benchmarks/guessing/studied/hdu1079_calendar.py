# Source: HDU 1079 / POJ 1082 (Calendar Game). Group: integers.
# Rules: Move a date to the next day, or to the same day of the next month if there is one. Who
#   reaches 4 November 2001 wins, and no move may pass it.
# Domain: 1998..2000 1..12 1..31 --where "day <= (28 if month == 2 else 30 if month in (4, 6, 9, 11)
#   else 31)"
# For: win
# Known: (month + day) % 2 == 0 or day == 30 and month in (9, 11)
# Beyond: 1900..2000 1..12 1..31 --where "day <= (28 if month == 2 else 30 if month in (4, 6, 9, 11)
#   else 31)"
def days(year, month):
    if month == 2:
        return 29 if year % 4 == 0 and (year % 100 != 0 or year % 400 == 0) else 28
    return 30 if month in (4, 6, 9, 11) else 31


def moves(year, month, day):
    y, m = (year, month + 1) if month < 12 else (year + 1, 1)
    dates = [(year, month, day + 1) if day < days(year, month) else (y, m, 1)]
    if day <= days(y, m):
        dates.append((y, m, day))
    return [date for date in dates if date <= (2001, 11, 4)]
