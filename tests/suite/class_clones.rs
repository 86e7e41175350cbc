//! `grade` on a folder of GitHub Classroom's clones.

use crate::classroom::{HALF, RIGHT, ZERO, classroom, grade, table};
use crate::support::needs;

const ROSTER: &str = r#""identifier","github_username","github_id","name"
"alee@school.edu","Ada-Codes","1","Ada"
"Bo Li","codes","2",""
"cng@school.edu","","",""
"#;
const BOOK: &str = "Student,ID,SIS Login ID,HW (1)\n\"Lee, Ada\",1,alee@school.edu,\n\"Li, Bo\",2,bli,\n\"Ng, Cy\",3,codes,\n";

#[test]
fn the_roster_says_whose_each_clone_is() {
    needs!("c");
    let desk = classroom(&[
        ("hw-2-ada-codes/solution.c", RIGHT),
        ("hw-2-codes/solution.c", HALF),
        ("hw-2-stranger/solution.c", ZERO),
    ]);
    desk.write("roster.csv", ROSTER).write("book.csv", BOOK);
    grade(&desk, &["--roster", "roster.csv", "--gradebook", "book.csv", "--missing-zero"])
        .expect(0, &["the roster has no student for this clone", "gave no zeros"]);
    assert_eq!(
        table(&desk, &["student", "id", "score"]),
        ["Lee, Ada|alee@school.edu|6", "Li, Bo|Bo Li|3", "hw-2-stranger|hw-2-stranger|1"]
    );
    // Cy's school login is Bo's name on GitHub.
    assert!(!desk.read("out/gradebook.csv").contains("Ng, Cy"));
}

#[test]
fn each_member_of_a_group_gets_its_grade_but_two_clones_are_never_mixed() {
    needs!("c");
    let desk = classroom(&[
        ("hw-the-a-team/solution.c", RIGHT),
        ("hw-solo/solution.c", HALF),
        ("hw-cy/solution.c", ZERO),
    ]);
    desk.write(
        "roster.csv",
        "identifier,github_username,group_name\nada,a1,The A Team!\nbo,b1,The A Team!\ncng,cy,Solo\n",
    );
    grade(&desk, &["--roster", "roster.csv"]).expect(0, &["cng has several folders"]);
    assert_eq!(table(&desk, &["id", "score"]), ["ada|6", "bo|6", "hw-cy|1", "hw-solo|3"]);
}

#[test]
fn another_file_or_another_class_is_refused_as_the_roster() {
    let desk = classroom(&[("hw-x/solution.c", RIGHT), ("hw-y/solution.c", RIGHT)]);
    desk.write("roster.csv", ROSTER).write("book.csv", BOOK);
    grade(&desk, &["--roster", "book.csv"]).expect(2, &["lacks the columns `identifier`"]);
    grade(&desk, &["--roster", "roster.csv"]).expect(2, &["--roster is this class's"]);
}

#[test]
fn a_folder_with_another_name_does_not_hide_the_clones_logins() {
    needs!("c");
    let desk = classroom(&[
        ("hw2-alee/solution.c", RIGHT),
        ("hw2-bli/solution.c", HALF),
        ("template/solution.c", ZERO),
    ]);
    desk.write("book.csv", BOOK);
    grade(&desk, &["--gradebook", "book.csv"]).expect(0, &[]);
    assert_eq!(table(&desk, &["student", "score"]), ["Lee, Ada|6", "Li, Bo|3", "template|1"]);
}

#[test]
fn build_files_are_not_listed_as_ungraded_work() {
    needs!("c");
    let desk = classroom(&[("hw-ada/solution.c", HALF), ("hw-bo/solution.c", HALF)]);
    let build_files = "GNUmakefile CMakeLists.txt pom.xml package.json Pipfile Pipfile.lock \
        build.gradle gradlew gradle/wrapper/gradle-wrapper.properties Dockerfile setup.py \
        jest.config.js go.sum .github/workflows/classroom.yml";
    for name in build_files.split_whitespace() {
        desk.write(&format!("class/hw-ada/{name}"), "settings {\n}\n");
    }
    desk.write("class/hw-bo/double.rb", "puts gets.to_i * 2\n");
    grade(&desk, &[]).expect(0, &[]);
    assert_eq!(
        table(&desk, &["score", "attention"]),
        ["3|", "3|solution.c was graded, and not double.rb"]
    );
}

#[test]
fn a_lone_clone_is_one_student_but_a_class_in_a_repository_is_not() {
    needs!("c");
    let (head, helper) = ("ref: refs/heads/main\n", "int helper(void) { return 0; }\n");
    let desk = classroom(&[
        ("hw-2-bli/.git/HEAD", head),
        ("hw-2-bli/double.c", RIGHT),
        ("hw-2-bli/scratch.c", helper),
    ]);
    desk.write("book.csv", BOOK);
    grade(&desk, &["--gradebook", "book.csv"]).expect(0, &[]);
    assert_eq!(table(&desk, &["student", "score"]), ["Li, Bo|6"]);

    let desk = classroom(&[
        ("all/.git/HEAD", head),
        ("all/ada/solution.c", RIGHT),
        ("all/bo/solution.c", HALF),
    ]);
    grade(&desk, &[]).expect(0, &[]);
    assert_eq!(table(&desk, &["student", "score"]), ["ada|6", "bo|3"]);
}
