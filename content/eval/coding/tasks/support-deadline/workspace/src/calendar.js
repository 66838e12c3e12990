/** Shifts by weekday (0 is Sunday), each day's in order. A closed day is left out or has an empty list. */
const weekday = [
  ['09:00', '12:00'],
  ['13:00', '17:30'],
];

export const office = {
  shifts: { 1: weekday, 2: weekday, 3: weekday, 4: weekday, 5: weekday },
  holidays: ['2024-12-25', '2024-12-26'],
};
