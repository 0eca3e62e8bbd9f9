package io.heddle.internal.selfsizing;

import java.util.IntSummaryStatistics;
import java.util.SplittableRandom;

/** A pool, its machine and its callers, a millisecond at a time. All that is random in it comes from the seed. */
final class Simulation {
    private static final double TICK_SECONDS = 0.001;
    private static final int TICKS_PER_SAMPLE = 10;
    private static final int QUOTA_PERIOD_TICKS = 100;
    private static final int THREADS_INSPECTED = 4;

    /**
     * What happened in some time.
     *
     * @param throughput what the load's curve gives for the threads that were busy, which leaves the machine's noise out
     * @param meanWaitSeconds how long a task waited in the queue
     */
    record Result(
            double throughput, double meanThreads, int smallestChoice, int largestChoice, double meanWaitSeconds) {}

    final SizeController controller;

    private final SplittableRandom random;

    /** The seconds of work that each busy worker has left. */
    private final double[] workLeft;

    /** When each busy worker began its task, in seconds. */
    private final double[] started;

    private final RunTimeSums runTimes = new RunTimeSums();

    private int busy;
    private int callers = Integer.MAX_VALUE;
    private boolean isOpen;
    private double arrivalsPerSecond;
    private long queued;
    private double noise;
    private double drift;
    private boolean pauses;
    private double lengthSpread = 0.2;
    private boolean hasRareLongTasks;
    private double deadlineSeconds = Double.MAX_VALUE;
    private double quota = Double.MAX_VALUE;
    private double quotaUsed;

    private long tick;
    private long pausedUntil;
    private long lastSample;
    private long finishedSinceSample;
    private long lateSinceSample;

    Simulation(long seed, int processors, int max) {
        random = new SplittableRandom(seed);
        controller = new SizeController(processors, 1, max);
        workLeft = new double[max];
        started = new double[max];
    }

    /** Each of these submits a task as soon as its last has finished. */
    Simulation callers(int count) {
        callers = count;
        return this;
    }

    /** Tasks arrive at random, whether the pool keeps up or not. */
    Simulation arrivals(double perSecond) {
        isOpen = true;
        arrivalsPerSecond = perSecond;
        return this;
    }

    /** So many tasks arrive at once. */
    Simulation burst(int tasks) {
        isOpen = true;
        queued += tasks;
        return this;
    }

    /** The machine's speed wanders by this share, and every two seconds or so the JVM stops for up to 60 ms. */
    Simulation noisy(double share) {
        noise = share;
        pauses = share > 0;
        return this;
    }

    /** Tasks are up to this share longer or shorter than the mean. */
    Simulation lengthSpread(double share) {
        lengthSpread = share;
        return this;
    }

    /** One task in ten is fifty times as long as the others. */
    Simulation rareLongTasks() {
        hasRareLongTasks = true;
        return this;
    }

    /** A task that runs for longer than this is of no use. */
    Simulation deadline(double seconds) {
        deadlineSeconds = seconds;
        return this;
    }

    /** The whole JVM stops once it has used this many processors' worth of a period, as in a container. */
    Simulation quota(double processors) {
        quota = processors * QUOTA_PERIOD_TICKS;
        return this;
    }

    long queued() {
        return queued;
    }

    Result run(Load load, double seconds) {
        long ticks = Math.round(seconds / TICK_SECONDS);
        double throughput = 0;
        double threads = 0;
        double waited = 0;
        long finished = 0;
        IntSummaryStatistics choices = new IntSummaryStatistics();
        for (long end = tick + ticks; tick < end; tick++) {
            arrive();
            if (!isStopped()) {
                finished += work(load);
                sampleIfDue(load);
            }
            throughput += load.throughput(busy);
            threads += busy;
            waited += queued * TICK_SECONDS;
            choices.accept(controller.choice().size());
        }
        return new Result(
                throughput / ticks,
                threads / ticks,
                choices.getMin(),
                choices.getMax(),
                waited / Math.max(finished, 1));
    }

    private void arrive() {
        if (arrivalsPerSecond > 0) {
            double time = random.nextExponential() / arrivalsPerSecond;
            for (; time < TICK_SECONDS; time += random.nextExponential() / arrivalsPerSecond) {
                queued++;
            }
        }
    }

    private boolean isStopped() {
        if (tick % QUOTA_PERIOD_TICKS == 0) {
            quotaUsed = 0;
        }
        if (pauses && random.nextInt(2_000) == 0) {
            pausedUntil = tick + random.nextInt(60);
        }
        return tick < pausedUntil || quotaUsed >= quota;
    }

    private int work(Load load) {
        while (busy < controller.size() && takeTask(busy)) {
            started[busy] = tick * TICK_SECONDS;
            workLeft[busy++] = newTask(load);
        }
        drift = 0.98 * drift + 0.2 * noise * random.nextGaussian();
        double effective = load.effectiveThreads().applyAsDouble(busy);
        double wanted = effective * load.cpuShare();
        double shareOfTick = Math.min((quota - quotaUsed) / wanted, 1);
        quotaUsed += wanted;
        double progress =
                shareOfTick * TICK_SECONDS * (1 + drift) * (load.takesTurns() ? 1 : effective / Math.max(busy, 1));
        int finished = 0;
        for (int worker = (load.takesTurns() ? (int) effective : busy) - 1; worker >= 0; worker--) {
            workLeft[worker] -= progress;
            while (workLeft[worker] <= 0) {
                finished++;
                double now = (tick + 1 + workLeft[worker] / progress) * TICK_SECONDS;
                timeTask(now - started[worker]);
                boolean passesTurn = load.takesTurns() && busy > effective;
                if (passesTurn) {
                    passTurn(worker, (int) effective);
                }
                started[passesTurn ? busy - 1 : worker] = now;
                if (busy > controller.size() || !takeTask(busy - 1)) {
                    workLeft[worker] = workLeft[--busy];
                    started[worker] = started[passesTurn ? worker : busy];
                    break;
                }
                workLeft[worker] += newTask(load);
            }
        }
        finishedSinceSample += finished;
        return finished;
    }

    private void timeTask(double seconds) {
        runTimes.add(Math.round(seconds * 1e9));
        lateSinceSample += seconds > deadlineSeconds ? 1 : 0;
    }

    /** The worker that has waited longest takes this one's place, and the others move up. */
    private void passTurn(int worker, int firstWaiting) {
        started[worker] = started[firstWaiting];
        System.arraycopy(started, firstWaiting + 1, started, firstWaiting, busy - firstWaiting - 1);
    }

    private boolean hasTask(int running) {
        return isOpen ? queued > 0 : running < callers;
    }

    private boolean takeTask(int running) {
        boolean has = hasTask(running);
        queued -= has && isOpen ? 1 : 0;
        return has;
    }

    private double newTask(Load load) {
        double kind = hasRareLongTasks ? (random.nextInt(10) == 0 ? 50 : 1) / 5.9 : 1;
        return load.taskSeconds() * kind * (1 + lengthSpread * (2 * random.nextDouble() - 1));
    }

    private void sampleIfDue(Load load) {
        if (tick - lastSample >= TICKS_PER_SAMPLE) {
            long nanos = Math.round((tick - lastSample) * TICK_SECONDS * 1e9);
            long tasks = isOpen ? busy + queued : Math.min(callers, 2L * workLeft.length);
            boolean allBlocked = random.nextDouble() < Math.pow(1 - load.cpuShare(), Math.min(busy, THREADS_INSPECTED));
            controller.add(new Sample(
                    nanos,
                    finishedSinceSample,
                    lateSinceSample,
                    lateSinceSample,
                    runTimes.take(),
                    busy,
                    tasks,
                    hasTask(busy),
                    load.cpuShare() == 1,
                    allBlocked));
            lastSample = tick;
            finishedSinceSample = 0;
            lateSinceSample = 0;
        }
    }
}
