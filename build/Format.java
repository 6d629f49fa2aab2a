import com.google.googlejavaformat.java.Main;

/// Runs google-java-format over every source file: `check` lists the files that differ, `fix` rewrites them.
void main(String[] args) throws Exception {
    var options = new ArrayList<>(List.of("--aosp", "--max-line-length=120", "--skip-reflowing-long-strings"));
    options.addAll(args[0].equals("fix") ? List.of("--replace") : List.of("--dry-run", "--set-exit-if-changed"));
    try (Stream<Path> files = Files.walk(Path.of("."))) {
        files.map(Path::toString)
                .filter(name -> name.matches("\\./(clients/)?[\\w-]+/src/.*\\.java"))
                .forEach(options::add);
    }
    var errors = new PrintWriter(System.err, true);
    int status = new Main(errors, errors, System.in).format(options.toArray(String[]::new));
    errors.flush();
    if (status != 0) {
        errors.println("The files above are not formatted. Run: mvn validate -Dformat=fix");
    }
    System.exit(status);
}
