//! Mutates valid samples from a fixed seed, to fuzz our own parsers. `HARNESS_FUZZ_ROUNDS` sets the
//! number of rounds.

const USUAL_ROUNDS: usize = 2000;
/// Pieces that parsers tend to get wrong.
const PIECES: [&str; 30] = [
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    "<",
    ">",
    ",",
    ";",
    "\"",
    "\\",
    "\n",
    "\t",
    "#",
    "=",
    "->",
    "é",
    "\u{a0}",
    "\u{10ffff}",
    "\0",
    "-",
    "null",
    "1e999",
    "-0.0",
    "9223372036854775808",
    "\\ud800",
    "[]",
    "*",
    "&",
];

/// Returns copies of the samples, each changed by a few deletions, repeats and insertions.
pub fn mutants<'a>(samples: &'a [&str]) -> impl Iterator<Item = String> + 'a {
    let rounds = std::env::var("HARNESS_FUZZ_ROUNDS").ok().and_then(|rounds| rounds.parse().ok());
    let mut rng = fastrand::Rng::with_seed(92);
    (0..rounds.unwrap_or(USUAL_ROUNDS)).map(move |_| {
        let mut text = samples[rng.usize(..samples.len())].to_owned();
        for _ in 0..rng.usize(1..4) {
            let start = text.floor_char_boundary(rng.usize(..=text.len()));
            let end = text.floor_char_boundary(start + rng.usize(..8));
            let other = samples[rng.usize(..samples.len())];
            let replacement = match rng.u8(..5) {
                0 => String::new(),
                1 => text[start..end].repeat(rng.usize(2..40)),
                2 => other[other.floor_char_boundary(rng.usize(..other.len()))..].to_owned(),
                3 => rng.u8(..10).to_string(),
                _ => PIECES[rng.usize(..PIECES.len())].to_owned(),
            };
            text.replace_range(start..end, &replacement);
        }
        text
    })
}
