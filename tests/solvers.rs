//! Every way to solve a classic puzzle gives the oracle's verdict.

use std::time::Duration;

use crate::common::{SOLUTION, WIKIPEDIA, example, oracle};
use sudoku_ilp::puzzle::{Cell, GridRule, Rule, Violation};
use sudoku_ilp::solve::{Budgets, Cpu, Stage};
use sudoku_ilp::{Answer, Error, Goal, Limits, Method, Model, Puzzle, Solver, Verdict, pipeline};

const LEVELS: [Cpu; 3] = [Cpu::Best, Cpu::Avx2, Cpu::Baseline];

fn parsed(texts: &[String]) -> Vec<Puzzle> {
    texts.iter().map(|text| text.parse().unwrap()).collect()
}

fn with_method(method: Method) -> Solver {
    Solver {
        method,
        ..Solver::default()
    }
}

#[test]
fn every_method_agrees_with_the_oracle_with_and_without_presolve() {
    let texts = oracle::assorted(164, 1);
    let expected: Vec<_> = texts
        .iter()
        .map(|text| oracle::solutions(text, (3, 3), 2))
        .collect();
    assert!((0..=2).all(|count| {
        expected
            .iter()
            .filter(|solutions| solutions.len() == count)
            .count()
            > 20
    }));
    for (method, presolve) in [
        (Method::Microlp, true),
        (Method::Microlp, false),
        (Method::Search, true),
        (Method::Search, false),
    ] {
        let answers = Solver {
            presolve,
            ..with_method(method)
        }
        .solve_batch(&parsed(&texts));
        for ((answer, expected), text) in answers.into_iter().zip(&expected).zip(&texts) {
            let answer = answer.unwrap();
            assert_eq!(
                answer.count as usize,
                expected.len(),
                "{text} {method:?} {presolve}"
            );
            let solution = answer.solution.map(|grid| grid.to_string());
            match &expected[..] {
                [] | [_] => assert_eq!(solution.as_ref(), expected.first()),
                _ => assert_eq!(oracle::count(&solution.unwrap(), 1), 1),
            }
        }
    }
}

#[test]
fn the_kernel_finishes_what_the_scalar_presolve_finishes_at_every_level() {
    let puzzles = parsed(&[oracle::assorted(200, 4), vec![example("very-hard.txt")]].concat());
    for cpu in LEVELS {
        let solver = Solver {
            cpu,
            ..Solver::default()
        };
        for (puzzle, screened) in puzzles.iter().zip(solver.screen(&puzzles)) {
            let finishes = Model::new(puzzle)
                .unwrap()
                .presolved()
                .is_none_or(|model| model.size().variables == 0);
            assert_eq!(screened.is_some(), finishes, "{puzzle}");
            if let Some(vector) = screened {
                assert_eq!(
                    vector.unwrap().solution,
                    solver.finish(puzzle).unwrap().solution
                );
            }
        }
    }
}

#[test]
fn answers_do_not_depend_on_the_level_or_the_batch() {
    let puzzles = parsed(&[oracle::assorted(100, 5), vec![example("very-hard.txt")]].concat());
    for goal in [Goal::Unique, Goal::First, Goal::Count(50)] {
        let solver = Solver {
            goal,
            ..with_method(Method::Search)
        };
        let alone: Vec<_> = puzzles.iter().map(|puzzle| solver.solve(puzzle)).collect();
        for cpu in LEVELS {
            for size in [0, 1, 127, 128, 129, 255, 256, 257, 511, 512, 513, 1025] {
                let batch: Vec<_> = puzzles.iter().cycle().take(size).cloned().collect();
                let expected: Vec<_> = alone.iter().cycle().take(size).cloned().collect();
                assert!(
                    Solver { cpu, ..solver }.solve_batch(&batch) == expected,
                    "{goal:?} {cpu:?} {size}"
                );
            }
        }
    }
}

#[test]
fn by_default_what_needs_a_guess_goes_to_microlp() {
    let by = |solver: Solver, text: &str| solver.solve(&text.parse().unwrap()).unwrap().solved_by;
    assert_eq!(by(Solver::default(), &example("hard.txt")), Stage::Presolve);
    assert_eq!(
        by(Solver::default(), &example("very-hard.txt")),
        Stage::Microlp
    );
    assert_eq!(
        by(Solver::default(), &example("ambiguous.txt")),
        Stage::Microlp
    );
    assert_eq!(
        by(
            Solver {
                presolve: false,
                ..Solver::default()
            },
            WIKIPEDIA
        ),
        Stage::Microlp
    );
    assert_eq!(
        by(with_method(Method::Search), &example("very-hard.txt")),
        Stage::Search
    );
}

#[test]
fn auto_leaves_a_model_that_is_too_large_for_microlp_to_search() {
    let rng = &mut fastrand::Rng::with_seed(6);
    let puzzle = oracle::keep(&oracle::full_grid((5, 5), rng), 150, rng)
        .parse()
        .unwrap();
    let answer = Solver::default().solve(&puzzle).unwrap();
    assert_eq!(
        (answer.verdict(), answer.solved_by),
        (Verdict::Multiple, Stage::Search)
    );
}

#[test]
fn a_puzzle_on_which_depth_first_search_thrashes_is_handed_on() {
    // The 1, 2 and 3 all need the middle box, which has only two cells left for them.
    let puzzle: Puzzle =
        "9.............9............123..........4..........123.....4....................."
            .parse()
            .unwrap();
    for method in [Method::Auto, Method::Microlp, Method::Search] {
        assert_eq!(
            with_method(method).solve(&puzzle).unwrap().verdict(),
            Verdict::Unsolvable
        );
    }
    assert!(
        with_method(Method::Search)
            .screen([&puzzle])
            .next()
            .unwrap()
            .is_none()
    );
}

#[test]
fn a_time_out_is_not_a_verdict() {
    let puzzle = example("very-hard.txt").parse().unwrap();
    for goal in [Goal::Unique, Goal::First, Goal::Count(10)] {
        let solver = Solver {
            goal,
            timeout: Some(Duration::ZERO),
            ..with_method(Method::Microlp)
        };
        assert_eq!(solver.solve(&puzzle), Err(Error::Timeout));
    }
    let endless = Solver {
        goal: Goal::Count(u64::MAX),
        timeout: Some(Duration::from_millis(300)),
        ..Solver::default()
    };
    for cells in [36, 81] {
        let outcome = endless.solve(&".".repeat(cells).parse().unwrap());
        assert!(
            matches!(outcome, Err(Error::CountTimeout(2..))),
            "{outcome:?}"
        );
    }
}

#[test]
fn counts_and_lists_are_exact() {
    let rng = &mut fastrand::Rng::with_seed(7);
    for givens in [27, 28, 29, 30, 32, 36, 40] {
        let text = oracle::keep(&oracle::full_grid((3, 3), rng), givens, rng);
        let (puzzle, mut expected) = (
            text.parse().unwrap(),
            oracle::solutions(&text, (3, 3), usize::MAX),
        );
        expected.sort();
        let methods = if expected.len() < 40 {
            &[Method::Auto, Method::Microlp][..]
        } else {
            &[Method::Auto]
        };
        for &method in methods {
            let solver = Solver {
                goal: Goal::Count(1_000_000),
                ..with_method(method)
            };
            let answer = solver.solve(&puzzle).unwrap();
            assert_eq!(
                (answer.count as usize, answer.at_limit),
                (expected.len(), false)
            );
            let mut listed = Vec::new();
            sudoku_ilp::tools::analyse::list(&puzzle, &solver, 1_000_000, |grid| {
                (listed.push(grid.to_string()), true).1
            })
            .unwrap();
            listed.sort();
            assert_eq!(listed, expected);
        }
    }
}

#[test]
fn a_long_list_is_in_ascending_order_at_every_level() {
    let puzzle = format!("{:.<81}", &SOLUTION[..30]).parse().unwrap();
    let lists = LEVELS.map(|cpu| {
        let mut listed = Vec::new();
        let answer = sudoku_ilp::tools::analyse::list(
            &puzzle,
            &Solver {
                cpu,
                ..Solver::default()
            },
            45_000,
            |grid| (listed.push(grid.clone()), true).1,
        );
        assert!(
            answer.unwrap().at_limit && listed.len() == 45_000 && listed.is_sorted_by(|a, b| a < b)
        );
        listed
    });
    assert!(lists.iter().all(|list| *list == lists[0]));
}

#[test]
fn the_verifier_names_what_is_wrong() {
    let verify = |puzzle: &str, grid: &str| {
        puzzle
            .parse::<Puzzle>()
            .unwrap()
            .verify(grid.parse::<Puzzle>().unwrap().givens())
    };
    assert_eq!(verify(WIKIPEDIA, SOLUTION), Ok(()));
    assert_eq!(
        verify(WIKIPEDIA, WIKIPEDIA),
        Err(Violation::Unfilled(Cell::new(0, 2)))
    );
    assert_eq!(
        verify(&oracle::with(WIKIPEDIA, 1, '1'), SOLUTION),
        Err(Violation::Given(Cell::new(0, 1)))
    );
    assert_eq!(verify(WIKIPEDIA, "1234341221434321"), Err(Violation::Size));

    // Each of these breaks one kind of house and no other.
    let swapped = |a: usize, b: usize| {
        oracle::with(
            &oracle::with(SOLUTION, a, SOLUTION.as_bytes()[b] as char),
            b,
            SOLUTION.as_bytes()[a] as char,
        )
    };
    let latin: String = (0..81)
        .map(|i| (b'1' + (i / 9 + i % 9) % 9) as char)
        .collect();
    for (grid, house) in [
        (swapped(0, 9), "row"),
        (swapped(0, 1), "column"),
        (latin, "box"),
    ] {
        assert!(
            verify(&".".repeat(81), &grid)
                .unwrap_err()
                .to_string()
                .ends_with(house)
        );
    }
}

#[test]
fn search_takes_over_when_microlp_passes_its_budget() {
    let text = example("very-hard.txt");
    let expected = oracle::solutions(&text, (3, 3), 2);
    // Without presolve this puzzle needs branching, and so does an empty grid with it.
    let budgets = Budgets {
        steps: 1,
        ..Budgets::default()
    };
    for (text, presolve, count) in [(text, false, 1), (".".repeat(81), true, 2)] {
        for (method, stage) in [
            (Method::Auto, Stage::Search),
            (Method::Microlp, Stage::Microlp),
        ] {
            let solver = Solver {
                budgets,
                presolve,
                ..with_method(method)
            };
            let answer = solver.solve(&text.parse().unwrap()).unwrap();
            assert_eq!((answer.solved_by, answer.count), (stage, count));
            assert!(count > 1 || answer.solution.unwrap().to_string() == expected[0]);
        }
    }
}

#[test]
fn without_presolve_the_solver_runs_the_plain_pipeline() {
    let puzzle = example("very-hard.txt").parse().unwrap();
    let solver = Solver {
        presolve: false,
        ..Solver::default()
    };
    let work = |answer: Answer| {
        answer
            .effort
            .map(|e| (e.presolved.variables, e.nodes, e.iterations))
    };
    let plain = work(pipeline::solve(&puzzle, Goal::Unique, Limits::default()).unwrap());
    assert_eq!(work(solver.solve(&puzzle).unwrap()), plain);
    std::assert_matches!(plain, Some((729, 1.., 1..)));
}

#[test]
fn microlp_counts_with_about_the_same_work_for_every_solution() {
    let puzzle: Puzzle = format!("{:.<81}", &SOLUTION[..45]).parse().unwrap();
    let [few, many] = [20, 160].map(|limit| {
        let solver = Solver {
            goal: Goal::Count(limit),
            ..with_method(Method::Microlp)
        };
        let answer = solver.solve(&puzzle).unwrap();
        assert_eq!(answer.count, limit);
        answer.effort.unwrap().iterations / limit
    });
    assert!(many < 2 * few, "{few} and {many} iterations a solution");
}

#[test]
fn a_solution_that_both_searches_find_is_counted_once() {
    let text = "..............6.5..............7.......6.....7......2....................3.......";
    let givens = text.parse::<Puzzle>().unwrap().givens().clone();
    let rule = Rule::Grid(GridRule::NonConsecutive);
    let puzzle = Puzzle::builder(givens).rule(rule).build().unwrap();
    // With 0 the SAT solver works alone. In turns this short, both come upon the one solution.
    for search in [0, 10_000, 30_000, 100_000] {
        let solver = Solver {
            budgets: Budgets {
                search,
                ..Budgets::default()
            },
            ..with_method(Method::Search)
        };
        assert_eq!(solver.solve(&puzzle).unwrap().count, 1, "{search}");
    }
}

#[test]
fn limits_stop_microlp_and_are_told_from_its_failures() {
    use sudoku_ilp::{Error, ErrorKind, Limits, pipeline};
    let puzzle = crate::common::example("very-hard.txt").parse().unwrap();
    let solve = |limits| pipeline::solve(&puzzle, Goal::Unique, limits).unwrap_err();
    assert_eq!(solve(Limits::default().steps(1)), Error::OverBudget);
    let late = solve(Limits::default().timeout(std::time::Duration::ZERO));
    assert_eq!(late.kind(), ErrorKind::Timeout);
    let rejected = Error::from(puzzle.verify(puzzle.givens()).unwrap_err());
    assert_eq!(rejected.kind(), ErrorKind::SolverFailure);
    assert!(rejected.to_string().starts_with("the solver failed"));
}
