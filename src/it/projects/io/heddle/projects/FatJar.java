package io.heddle.projects;

import static org.assertj.core.api.Assertions.assertThat;

import example.boot.Shop;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import org.springframework.boot.loader.tools.Library;
import org.springframework.boot.loader.tools.LibraryScope;
import org.springframework.boot.loader.tools.Repackager;

/** Packs {@link Shop} as Spring Boot's plugins would. */
final class FatJar {
    private static final Pattern BOOTS_LIBRARIES = Pattern.compile(
            "(?!spring-boot-loader)(spring|tomcat|jackson|jakarta|micrometer|logback|log4j|slf4j|jul-to|snakeyaml|HdrHistogram|LatencyUtils).*");

    private FatJar() {}

    /** Returns the arguments that start it. */
    static List<String> build(Path directory, Path... moreLibraries) throws IOException {
        Path jar = directory.resolve("shop.jar");
        int status = ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(
                        System.out,
                        System.err,
                        "--create",
                        "--file",
                        jar.toString(),
                        "-C",
                        Jvm.locationOf(Shop.class).toString(),
                        "example/boot");
        assertThat(status).isZero();

        List<Path> libraries = new ArrayList<>(Jvm.libraries());
        libraries.removeIf(library ->
                !BOOTS_LIBRARIES.matcher(library.getFileName().toString()).matches());
        libraries.addAll(List.of(moreLibraries));
        var repackager = new Repackager(jar.toFile());
        repackager.setMainClass(Shop.class.getName());
        repackager.repackage(packer -> {
            for (Path library : libraries) {
                packer.library(new Library(library.toFile(), LibraryScope.COMPILE));
            }
        });
        return List.of("-jar", jar.toString());
    }
}
