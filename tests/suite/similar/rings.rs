//! Tests which pairs stand out from a class, and how they are grouped.

use super::{program, python, rings, rows};
use crate::support::Desk;

fn names(prefix: &str, count: u64) -> String {
    (0..count).map(|at| format!("{prefix}{at:03}")).collect::<Vec<_>>().join(" ")
}

/// Returns one of the few natural solutions to a tiny exercise. Some are more popular than others.
fn leap_years(random: &mut fastrand::Rng) -> String {
    let mut pick = |choices: &[&'static str]| {
        choices[random.usize(..choices.len()).min(random.usize(..choices.len()))]
    };
    let test = pick(&[
        "Y % 4 == 0 and Y % 100 != 0 or Y % 400 == 0",
        "Y % 400 == 0 or Y % 4 == 0 and Y % 100 != 0",
        "Y % 4 == 0 and (Y % 100 != 0 or Y % 400 == 0)",
        "not Y % 4 and Y % 100 or not Y % 400",
    ]);
    let answer = pick(&[
        "if T:\n    print('yes')\nelse:\n    print('no')\n",
        "print('yes' if T else 'no')\n",
        "leap = T\nif leap:\n    print('yes')\nelse:\n    print('no')\n",
    ]);
    let read = pick(&["Y = int(input())\n", "text = input()\nY = int(text)\n"]);
    (read.to_owned() + &answer.replace('T', test)).replace('Y', pick(&["year", "y", "n"]))
}

#[test]
fn four_equal_files_in_a_class_of_six_are_a_ring() {
    for seeds in [&[1][..], &[1, 2, 3]] {
        let desk = Desk::new();
        for student in 0..4 {
            desk.write(&format!("class/ring{student}.py"), python(seeds));
        }
        desk.write("class/cy.py", python(&[4])).write("class/di.py", python(&[5, 6]));
        desk.run(&["similar", "class"]).expect(
            0,
            &["6 pairs", "A ring of 4: ring0; ring1; ring2; ring3", "ring0.py:1-", "--starter"],
        );
        assert_eq!(rows(&desk, &["--min", "0.9"]).len(), 6);
        desk.write("given.py", python(seeds));
        assert_eq!(rows(&desk, &["--starter", "given.py"]), [""; 0]);
    }
}

#[test]
fn a_ring_of_any_share_of_the_class_is_found() {
    for (copiers, honest) in [(2, 0), (3, 1), (3, 2), (6, 0), (12, 3), (10, 30), (150, 30)] {
        let desk = Desk::new();
        for at in 0..copiers {
            // The copiers rename and reorder. If there is honest work to tell the source from a
            // starter, they also add a function each.
            let mut seeds = vec![1, 2, 3, 4];
            seeds.rotate_left(at as usize % 4);
            if honest > 0 {
                seeds.push(1000 + at);
            }
            let copy = program("python", &seeds, &format!("_{at}"));
            desk.write(&format!("class/copy{at:03}.py"), copy);
        }
        for at in 0..honest {
            desk.write(&format!("class/own{at}.py"), python(&[100 + at, 200 + at, 300 + at]));
        }
        assert_eq!(rings(&desk, &[]), [names("copy", copiers)], "{copiers} and {honest}");
    }
}

#[test]
fn two_large_rings_hide_neither_each_other_nor_a_pair() {
    let desk = Desk::new();
    for at in 0..10 {
        desk.write(&format!("class/a{at:03}.py"), python(&[1, 2, 3]))
            .write(&format!("class/b{at:03}.py"), python(&[4, 5, 6]))
            .write(&format!("class/c{at:03}.py"), python(&[10 + at.max(1), 30 + at]));
    }
    assert_eq!(rings(&desk, &[]), [names("a", 10), names("b", 10), names("c", 2)]);
    let table = desk.run(&["similar", "class", "--format", "csv"]);
    table.expect(0, &["a000,a009,1.000,1", "b003,b004,1.000,2"]);
    assert!(table.stdout.ends_with(",3\n"), "{}", table.stdout);
}

#[test]
fn honest_solutions_to_a_tiny_exercise_are_not_listed() {
    for size in [10, 30, 120] {
        let (desk, mut random) = (Desk::new(), fastrand::Rng::with_seed(size));
        for student in 0..size {
            desk.write(&format!("class/s{student}.py"), leap_years(&mut random));
        }
        desk.run(&["similar", "class"]).expect(0, &[": 0 pairs", "have the same code as another"]);
        assert!(!rows(&desk, &["--min", "0.2"]).is_empty());
    }
}

#[test]
fn the_same_similarity_stands_out_only_where_it_is_unusual() {
    let desk = Desk::new();
    for at in 0..12 {
        desk.write(&format!("class/s{at:02}.py"), python(&[at.max(1), 20 + at]));
    }
    assert_eq!(rings(&desk, &[]), ["s00 s01"]);
    // Now everyone shares half of their code with each of two others.
    for at in 0..12 {
        desk.write(&format!("class/s{at:02}.py"), python(&[at, (at + 1) % 12]));
    }
    assert_eq!(rows(&desk, &[]), [""; 0]);
    assert_eq!(rows(&desk, &["--min", "0.3"]).len(), 12);
}

#[test]
fn a_starter_that_was_not_named_makes_no_ring() {
    let desk = Desk::new();
    for at in 0..20 {
        // Five students hand in the starter unchanged.
        let seeds = [1, 2, 3, 10 + at];
        desk.write(&format!("class/s{at:02}.py"), python(&seeds[..if at < 5 { 3 } else { 4 }]));
    }
    desk.run(&["similar", "class"]).expect(0, &[": 0 pairs", "little but code", "s00; s01"]);
}

#[test]
fn a_group_that_hands_in_together_is_no_ring() {
    let desk = Desk::new();
    let metadata = "\
submission_7:
  :submitters:
  - :name: Ada
  - :name: Bob
  - :name: Cy
submission_8:
  :submitters:
  - :name: Di
";
    desk.write("class/submission_metadata.yml", metadata)
        .write("class/submission_7/work.py", python(&[1, 2, 3]))
        .write("class/submission_8/work.py", python(&[4, 5, 6]));
    assert_eq!(rings(&desk, &[]), [""; 0]);
    desk.write("class/submission_8/work.py", python(&[1, 2, 3]));
    assert_eq!(rows(&desk, &[]), ["Ada,Di,1.000", "Bob,Di,1.000", "Cy,Di,1.000"]);
}
