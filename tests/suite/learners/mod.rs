//! Structures, and the learners of the model theory paper against its equation 3.

mod classes;
mod equation;
mod limits;
mod own;
mod random;
mod scripts;
mod structures;
mod words;
