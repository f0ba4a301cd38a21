fn main() -> std::process::ExitCode {
    cnpl::cli::main(std::env::args_os()).into()
}
