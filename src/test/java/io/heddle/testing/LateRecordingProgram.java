package io.heddle.testing;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;

import io.heddle.HeddleExecutor;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor.DiscardPolicy;
import javax.management.ObjectName;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;

/** Starts the JVM's first recording once a pool is running, and prints the types of the pool's events. */
public final class LateRecordingProgram {
    private LateRecordingProgram() {}

    /** Shows when the recorder has taken the statistics, so that nobody has to guess how long that takes. */
    private static final class WatchedQueue extends LinkedBlockingQueue<Runnable> {
        private static final long serialVersionUID = 1;

        final transient CountDownLatch periodicReadings = new CountDownLatch(2);

        @Override
        public int size() {
            if (Thread.currentThread().getName().startsWith("JFR")) {
                periodicReadings.countDown();
            }
            return super.size();
        }
    }

    public static void main(String[] arguments) throws Exception {
        var queue = new WatchedQueue();
        var pool = HeddleExecutor.builder("early")
                .daemon(true)
                .threads(1)
                .queue(queue)
                .whenFull(new DiscardPolicy())
                .jmx()
                .build();
        Thread firstWorker = pool.submit(Thread::currentThread).get();
        System.out.println("the pool started the recorder: " + FlightRecorder.isInitialized());
        System.out.println("queue size by JMX: "
                + ManagementFactory.getPlatformMBeanServer()
                        .getAttribute(new ObjectName("io.heddle:type=Pool,name=early"), "QueueSize"));

        Path file = Path.of(arguments[0]);
        try (var recording = new Recording()) {
            recording.enable("io.heddle.Statistics").withPeriod(ofMillis(20));
            recording.enable("io.heddle.SlowTask").withThreshold(Duration.ZERO);
            recording.start();
            queue.periodicReadings.await();
            pool.resize(2, 2);
            pool.submit(() -> {}).get();
            pool.shutdownGracefully(ofHours(1));
            pool.execute(() -> {});
            firstWorker.join();
            recording.stop();
            recording.dump(file);
        }
        RecordingFile.readAllEvents(file).stream()
                .filter(event ->
                        event.hasField("pool") && event.getString("pool").equals("early"))
                .map(event -> event.getEventType().getName())
                .distinct()
                .sorted()
                .forEach(System.out::println);
    }
}
