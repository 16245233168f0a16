package io.sluice.launcher;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The record of a data folder's processes, by which any later command finds them. It holds each one's id and its start
 * in clock ticks since boot, so an id that has been reused is never signalled.
 */
public record Processes(DataFolder data) {
    public static final String LAUNCHER = "launcher";

    /** What is not named here is a service, and stops first. */
    private static final List<String> STOP_ORDER = List.of("keycloak", "kafka", "postgresql");

    private static final Duration PATIENCE = Duration.ofSeconds(30);

    /** The live ones, by name. */
    public SortedMap<String, ProcessHandle> alive() throws IOException {
        SortedMap<String, ProcessHandle> alive = new TreeMap<>();
        for (String name : recorded()) {
            find(name).ifPresent(process -> alive.put(name, process));
        }
        return alive;
    }

    /** The names of all that should be running. */
    public List<String> recorded() throws IOException {
        if (!data.exists()) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(data.folder("pids"))) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> !name.startsWith("."))
                    .sorted()
                    .toList();
        }
    }

    public boolean isUp() throws IOException {
        return data.exists() && find(LAUNCHER).isPresent();
    }

    /** Stops the launcher, and then whatever it has left behind. */
    public void stopAll() throws IOException, InterruptedException {
        stop(List.of(LAUNCHER), PATIENCE.multipliedBy(STOP_ORDER.size() + 2));
        stopChildren();
    }

    void stopChildren() throws IOException, InterruptedException {
        stop(
                recorded().stream()
                        .filter(name -> !STOP_ORDER.contains(name) && !name.equals(LAUNCHER))
                        .toList(),
                PATIENCE);
        stop(STOP_ORDER.subList(0, 2), PATIENCE);
        stop(STOP_ORDER.subList(2, 3), PATIENCE);
    }

    void record(String name, ProcessHandle process) throws IOException {
        DataFolder.write(file(name), process.pid() + " " + birth(process.pid()));
    }

    void erase(String name) throws IOException {
        Files.deleteIfExists(file(name));
    }

    private void stop(List<String> names, Duration patience) throws IOException, InterruptedException {
        List<ProcessHandle> all = new ArrayList<>();
        for (String name : names) {
            find(name).ifPresent(process -> {
                all.add(process);
                all.addAll(process.descendants().toList());
                process.destroy();
            });
        }
        if (!awaitEnd(all, patience)) {
            all.forEach(ProcessHandle::destroyForcibly);
            awaitEnd(all, patience);
        }
        for (String name : names) {
            erase(name);
        }
    }

    private static boolean awaitEnd(List<ProcessHandle> processes, Duration patience) throws InterruptedException {
        long deadline = System.nanoTime() + patience.toNanos();
        while (processes.stream().anyMatch(process -> !birth(process.pid()).isEmpty())) {
            if (System.nanoTime() - deadline > 0) {
                return false;
            }
            Thread.sleep(50);
        }
        return true;
    }

    private Optional<ProcessHandle> find(String name) throws IOException {
        String[] entry;
        try {
            entry = Files.readString(file(name)).split(" ", 2);
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
        long pid = Long.parseLong(entry[0]);
        return !entry[1].isEmpty() && entry[1].equals(birth(pid)) ? ProcessHandle.of(pid) : Optional.empty();
    }

    private Path file(String name) throws IOException {
        return data.folder("pids").resolve(name);
    }

    /** Empty if the process has ended, even if nobody has collected it yet. */
    private static String birth(long pid) {
        try {
            String stat = Files.readString(Path.of("/proc/" + pid + "/stat"));
            String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ");
            boolean ended = fields[0].equals("Z") && fields[17].equals("1"); // and no other thread is left
            return ended
                    ? ""
                    : Files.readString(Path.of("/proc/sys/kernel/random/boot_id"))
                                    .strip() + " " + fields[19];
        } catch (IOException e) {
            return "";
        }
    }
}
