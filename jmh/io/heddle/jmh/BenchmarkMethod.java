package io.heddle.jmh;

import java.util.List;
import java.util.stream.Stream;
import org.openjdk.jmh.infra.BenchmarkParams;

/** A benchmark method, and what its declaration says about how to run it. */
record BenchmarkMethod(String name, Workload workload, List<Peer> peers) {
    /** Looks a method up by JMH's name for it, {@code package.Class.method}. */
    static BenchmarkMethod named(String name) throws ReflectiveOperationException {
        int lastDot = name.lastIndexOf('.');
        Class<?> type = Class.forName(name.substring(0, lastDot));
        Workload workload = Stream.of(type.getMethods())
                .filter(method -> method.getName().equals(name.substring(lastDot + 1)))
                .flatMap(method -> Stream.ofNullable(method.getAnnotation(Workload.class)))
                .findAny()
                .orElseThrow(() -> new NoSuchMethodException(name + " has no @Workload"));
        Peer[] peers =
                type.getField(Peer.PARAMETER).getType().asSubclass(Peer.class).getEnumConstants();
        return new BenchmarkMethod(name, workload, List.of(peers));
    }

    static Workload workloadOf(BenchmarkParams running) throws ReflectiveOperationException {
        return named(running.getBenchmark()).workload();
    }
}
