exports.count = (text) => {
  const counts = {};
  for (const word of text.match(/\w+/g) ?? []) counts[word] = (counts[word] ?? 0) + 1;
  return counts;
};
