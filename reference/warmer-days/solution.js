function warmerDays(temperatures) {
  const waits = Array(temperatures.length).fill(0);
  // The days that have seen no warmer day yet. The coldest is on top.
  const waiting = [];
  temperatures.forEach((temperature, today) => {
    while (waiting.length > 0 && temperatures[waiting.at(-1)] < temperature) {
      const day = waiting.pop();
      waits[day] = today - day;
    }
    waiting.push(today);
  });
  return waits;
}
