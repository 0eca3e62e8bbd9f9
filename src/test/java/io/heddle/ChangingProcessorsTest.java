package io.heddle;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ThreadPoolExecutor;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The number of processors may change at any moment. Here a copy of the library sees it change with every reading. */
class ChangingProcessorsTest {
    private static final String POOL_SIZES = """
            package io.heddle;

            final class PoolSizes {
                private static int readings;

                static int processors() {
                    return 8 + %d * readings++;
                }
            }
            """;

    @ParameterizedTest
    @ValueSource(ints = {-1, 1})
    void theDefaultPoolHasOneSize(int change, @TempDir Path standIn) throws Exception {
        Path source = Files.writeString(standIn.resolve("PoolSizes.java"), POOL_SIZES.formatted(change));
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-d", standIn.toString(), source.toString()))
                .isZero();
        URL library = HeddleExecutor.class.getProtectionDomain().getCodeSource().getLocation();

        try (var loader = new URLClassLoader(
                new URL[] {standIn.toUri().toURL(), library}, ClassLoader.getPlatformClassLoader())) {
            Object builder = loader.loadClass(HeddleExecutor.class.getName())
                    .getMethod("builder", String.class)
                    .invoke(null, "changing");
            var pool =
                    (ThreadPoolExecutor) builder.getClass().getMethod("build").invoke(builder);
            pool.shutdown();

            assertThat(pool.getCorePoolSize()).isEqualTo(8);
            assertThat(pool.getMaximumPoolSize()).isEqualTo(8);
        }
    }
}
