//! The model as text that other solvers read.

use std::io::{self, Write};

use itertools::Itertools;

use super::{Model, Name, Sense, Variable};

/// Both formats need a variable to name where a constraint or the whole model has none.
const PLACEHOLDER: Name = Name::new("unused");

impl Model {
    /// Writes the model in CPLEX LP format.
    pub fn write_lp(&self, mut out: impl Write) -> io::Result<()> {
        let names = self.variable_names();
        self.write_comments(&mut out, '\\')?;
        // Naming every variable here keeps them in order, and tells readers of any that no constraint holds.
        let objective = names.iter().map(|name| format!("0 {name}"));
        writeln!(
            out,
            "Minimize\n zero: {}\nSubject To",
            wrapped(objective, " + ")
        )?;
        if self.constraints.is_empty() {
            writeln!(out, " {PLACEHOLDER}_constraint: {} <= 1", names[0])?;
        }
        for constraint in &self.constraints {
            let sum = match constraint.vars[..] {
                [] => format!("0 {}", names[0]),
                _ => wrapped(
                    constraint.vars.iter().map(|var| names[var.index()].clone()),
                    " + ",
                ),
            };
            let relation = if constraint.sense == Sense::ExactlyOne {
                "="
            } else {
                "<="
            };
            writeln!(out, " {}: {sum} {relation} 1", constraint.name)?;
        }
        writeln!(out, "Binary\n {}\nEnd", wrapped(names.into_iter(), " "))
    }

    /// Writes the model in free MPS format.
    pub fn write_mps(&self, mut out: impl Write) -> io::Result<()> {
        let names = self.variable_names();
        let mut columns = vec![Vec::new(); names.len()];
        self.write_comments(&mut out, '*')?;
        // CBC reads by fixed columns unless it finds FREE here.
        writeln!(out, "NAME sudoku FREE\nROWS\n N zero")?;
        for constraint in &self.constraints {
            writeln!(
                out,
                " {} {}",
                if constraint.sense == Sense::ExactlyOne {
                    'E'
                } else {
                    'L'
                },
                constraint.name
            )?;
            constraint
                .vars
                .iter()
                .for_each(|var| columns[var.index()].push(&constraint.name));
        }
        writeln!(out, "COLUMNS\n MARKER 'MARKER' 'INTORG'")?;
        for (name, constraints) in names.iter().zip(columns) {
            writeln!(out, " {name} zero 0")?;
            constraints
                .iter()
                .try_for_each(|constraint| writeln!(out, " {name} {constraint} 1"))?;
        }
        writeln!(out, " MARKER 'MARKER' 'INTEND'\nRHS")?;
        self.constraints
            .iter()
            .try_for_each(|constraint| writeln!(out, " rhs {} 1", constraint.name))?;
        writeln!(out, "BOUNDS")?;
        names
            .iter()
            .try_for_each(|name| writeln!(out, " BV bound {name}"))?;
        writeln!(out, "ENDATA")
    }

    fn variable_names(&self) -> Vec<String> {
        match self.variables[..] {
            [] => vec![PLACEHOLDER.to_string()],
            _ => self.variables.iter().map(Variable::to_string).collect(),
        }
    }

    fn write_comments(&self, out: &mut impl Write, mark: char) -> io::Result<()> {
        writeln!(
            out,
            "{mark} Sudoku: x_rR_cC_dD is 1 if the cell in row R and column C holds digit D."
        )?;
        if self.fixed.filled().next().is_some() {
            writeln!(
                out,
                "{mark} Presolve filled these cells, and their variables are gone:"
            )?;
            for row in self
                .fixed
                .to_string()
                .as_bytes()
                .chunks(self.fixed.size().into())
            {
                writeln!(out, "{mark}   {}", row.escape_ascii())?;
            }
        }
        Ok(())
    }
}

/// Nine terms to a line: some readers cut long lines.
fn wrapped(terms: impl Iterator<Item = String>, joint: &str) -> String {
    terms
        .chunks(9)
        .into_iter()
        .map(|mut line| line.join(joint))
        .join(&format!("\n {joint}"))
}
