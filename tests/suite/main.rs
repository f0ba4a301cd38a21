//! Every integration test, in one binary so that it links once.

mod automata;
mod examples;
mod features;
mod files;
mod formulas;
mod functions;
mod generated;
mod hosts;
mod language;
mod learners;
mod manual;
mod natural_data;
mod patterns;
mod pictures;
mod sentences;
mod weights;
mod workbench;

mod command;
