//! Where changes of features land, nodes, changed tables, tables for handouts, and the questions to a lexicon.

mod handouts;
mod landing;
mod lexicon;
mod tables;
