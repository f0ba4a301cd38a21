//! Where changes of features land, nodes, changed tables, and the questions to a lexicon.

mod landing;
