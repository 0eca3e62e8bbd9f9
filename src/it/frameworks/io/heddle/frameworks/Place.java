package io.heddle.frameworks;

/** Where some code ran. The stack tells a worker from any other thread, whatever a framework has named it. */
record Place(boolean onWorker, String threadName, boolean daemon) {
    static Place here() {
        boolean onWorker = StackWalker.getInstance()
                .walk(frames ->
                        frames.anyMatch(frame -> frame.getClassName().equals("io.heddle.internal.engine.Worker")));
        Thread thread = Thread.currentThread();
        return new Place(onWorker, thread.getName(), thread.isDaemon());
    }

    boolean isWorkerOf(String poolName) {
        return onWorker && threadName.startsWith(poolName + "-");
    }
}
