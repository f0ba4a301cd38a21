//! `cnpl-bindgen WASM FOLDER` writes the JavaScript side of the engine.
//!
//! wasm-bindgen's tool must have the same version as its library. Here one lock file fixes both.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [wasm, folder] = &arguments[..] else { return Err("usage: cnpl-bindgen WASM FOLDER".into()) };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(wasm).web(true)?.typescript(true).remove_name_section(true);
    bindgen.generate(folder)?;
    Ok(())
}
