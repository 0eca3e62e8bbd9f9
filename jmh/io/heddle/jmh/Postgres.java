package io.heddle.jmh;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A PostgreSQL server on the loopback interface, with its data in a temporary directory. It takes the programs from
 * the {@code PATH}, as conda-forge installs them, or else from where Debian does.
 */
final class Postgres implements AutoCloseable {
    static final String USER = "benchmark";

    private static final String HOST = "127.0.0.1";
    private static final Path DEBIAN_RELEASES = Path.of("/usr/lib/postgresql");
    private static final int NOBODY = 65_534;
    private static final long PATIENCE_SECONDS = 30;
    private static final long POLL_MILLIS = 50;

    private final Path programs = findPrograms();
    private final Path directory = Files.createTempDirectory("postgres");
    private final boolean isRoot = Files.getAttribute(directory, "unix:uid").equals(0);
    private final String password = UUID.randomUUID().toString();
    private final int port = freePort();
    private volatile @Nullable Process server;

    private Postgres() throws IOException {}

    /** Returns once the server accepts connections. */
    static Postgres start() throws IOException, InterruptedException {
        Postgres postgres = new Postgres();
        // JMH tears nothing down after a failure.
        Runtime.getRuntime().addShutdownHook(new Thread(postgres::close));
        postgres.createData();
        postgres.launch();
        return postgres;
    }

    String url() {
        return "jdbc:postgresql://" + HOST + ":" + port + "/postgres";
    }

    String password() {
        return password;
    }

    private static Path findPrograms() throws IOException {
        List<Path> candidates = new ArrayList<>();
        Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
                .forEach(entry -> candidates.add(Path.of(entry).toAbsolutePath()));
        if (Files.isDirectory(DEBIAN_RELEASES)) {
            try (Stream<Path> releases = Files.list(DEBIAN_RELEASES)) {
                releases.sorted(Comparator.reverseOrder()).forEach(release -> candidates.add(release.resolve("bin")));
            }
        }
        return candidates.stream()
                .filter(candidate -> Stream.of("initdb", "postgres", "pg_isready", "pg_ctl")
                        .allMatch(program -> Files.isExecutable(candidate.resolve(program))))
                .findFirst()
                .orElseThrow(() -> new IOException("PostgreSQL's server is neither on the PATH nor in "
                        + DEBIAN_RELEASES + ": install the package postgresql from Debian or conda-forge"));
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    private void createData() throws IOException, InterruptedException {
        Path passwordFile = Files.writeString(directory.resolve("password"), password);
        if (isRoot) {
            Files.setAttribute(passwordFile, "unix:uid", NOBODY);
            Files.setAttribute(directory, "unix:uid", NOBODY);
        }
        Process initdb = command(
                        "initdb",
                        "--pgdata=data",
                        "--username=" + USER,
                        "--pwfile=password",
                        "--auth=scram-sha-256",
                        "--no-locale",
                        "--no-sync")
                .start();
        String output = new String(initdb.getInputStream().readAllBytes(), UTF_8);
        if (initdb.waitFor() != 0) {
            throw new IOException("initdb failed:\n" + output);
        }
    }

    private void launch() throws IOException, InterruptedException {
        Path log = directory.resolve("log");
        Process started = command("postgres", "-D", "data", "-h", HOST, "--port=" + port, "--unix_socket_directories=")
                .redirectOutput(log.toFile())
                .start();
        server = started;
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
        while (command("pg_isready", "--host=" + HOST, "--port=" + port, "--username=" + USER)
                        .start()
                        .waitFor()
                != 0) {
            if (!started.isAlive() || System.nanoTime() - deadline > 0) {
                throw new IOException("PostgreSQL did not start:\n" + Files.readString(log));
            }
            Thread.sleep(POLL_MILLIS);
        }
    }

    /** PostgreSQL refuses to run as root. {@code setpriv} becomes the program, so the process id is the program's. */
    private ProcessBuilder command(String program, String... arguments) {
        List<String> command = new ArrayList<>();
        if (isRoot) {
            command.addAll(List.of("setpriv", "--reuid=" + NOBODY, "--regid=" + NOBODY, "--clear-groups"));
        }
        command.add(programs.resolve(program).toString());
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command).directory(directory.toFile()).redirectErrorStream(true);
    }

    /** Stops the server and deletes its data. A second call does nothing. */
    @Override
    public synchronized void close() {
        if (!Files.exists(directory)) {
            return;
        }
        try {
            stopServer();
            try (Stream<Path> files = Files.walk(directory)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        } catch (InterruptedException hurry) {
            Thread.currentThread().interrupt();
        }
    }

    private void stopServer() throws IOException, InterruptedException {
        Process running = server;
        if (running == null || !running.isAlive()) {
            return;
        }
        // After the signal that Java itself can send, the server would wait for its clients to leave.
        command("pg_ctl", "kill", "INT", Long.toString(running.pid())).start().waitFor();
        if (!running.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
            running.destroyForcibly().waitFor();
        }
    }
}
