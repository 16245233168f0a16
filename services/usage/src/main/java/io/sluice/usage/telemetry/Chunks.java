package io.sluice.usage.telemetry;

import io.sluice.contracts.NodeSample;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.stream.LongStream;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Packs samples of one node for the series: their numbers, without names and processes. Each sample is a row of whole numbers,
 * written as its differences from the row before, which are mostly zero, and then deflated.
 */
final class Chunks {
    private static final long UNKNOWN = -1;
    private static final double HUNDREDTHS = 100;

    private Chunks() {}

    static byte[] pack(List<NodeSample> samples) {
        ByteArrayOutputStream plain = new ByteArrayOutputStream();
        long[] before = {};
        for (NodeSample sample : samples) {
            long[] row = row(sample);
            write(plain, row.length);
            for (int i = 0; i < row.length; i++) {
                write(plain, row[i] - (i < before.length ? before[i] : 0));
            }
            before = row;
        }
        // One sample has too little in it that repeats.
        boolean deflates = samples.size() > 1;
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        packed.write(deflates ? 1 : 0);
        try (OutputStream out = deflates ? new DeflaterOutputStream(packed) : packed) {
            plain.writeTo(out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return packed.toByteArray();
    }

    static List<NodeSample> unpack(byte[] chunk) {
        InputStream packed = new ByteArrayInputStream(chunk, 1, chunk.length - 1);
        try (InputStream in = chunk[0] == 1 ? new InflaterInputStream(packed) : packed) {
            ByteBuffer plain = ByteBuffer.wrap(in.readAllBytes());
            List<NodeSample> samples = new ArrayList<>();
            long[] row = {};
            while (plain.hasRemaining()) {
                row = Arrays.copyOf(row, (int) read(plain));
                for (int i = 0; i < row.length; i++) {
                    row[i] += read(plain);
                }
                samples.add(sample(Arrays.stream(row).iterator()));
            }
            return samples;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** GPUs come before jobs, so that they keep their places as jobs come and go. */
    private static long[] row(NodeSample sample) {
        LongStream.Builder row = LongStream.builder().add(sample.at()).add(sample.seconds());
        NodeSample.Host host = sample.host();
        row.add(whole(host.cpus()))
                .add(hundredths(host.busyCpus()))
                .add(hundredths(host.load()))
                .add(whole(host.memoryUsedMib()))
                .add(whole(host.memoryTotalMib()))
                .add(whole(host.diskUsedMib()))
                .add(whole(host.diskTotalMib()))
                .add(whole(host.watts()));
        row.add(sample.gpus().size());
        for (NodeSample.Gpu gpu : sample.gpus()) {
            NodeSample.GpuState state = gpu.state();
            row.add(gpu.index())
                    .add(whole(gpu.slice()))
                    .add(whole(gpu.job()))
                    .add(whole(state.percent()))
                    .add(whole(state.memoryUsedMib()))
                    .add(whole(state.memoryTotalMib()))
                    .add(whole(state.watts()))
                    .add(whole(state.celsius()))
                    .add(whole(state.fanPercent()))
                    .add(whole(state.throttling()))
                    .add(whole(state.eccErrors()));
        }
        for (NodeSample.Job job : sample.jobs()) {
            row.add(job.id()).add(job.since()).add(hundredths(job.busyCpus())).add(whole(job.memoryMib()));
        }
        return row.build().toArray();
    }

    private static NodeSample sample(PrimitiveIterator.OfLong row) {
        long at = row.nextLong();
        int seconds = (int) row.nextLong();
        NodeSample.Host host = new NodeSample.Host(
                known(row),
                real(row, HUNDREDTHS),
                real(row, HUNDREDTHS),
                known(row),
                known(row),
                known(row),
                known(row),
                real(row, 1));
        List<NodeSample.Gpu> gpus = new ArrayList<>();
        for (long left = row.nextLong(); left > 0; left--) {
            gpus.add(new NodeSample.Gpu(
                    (int) row.nextLong(),
                    known(row),
                    "",
                    "",
                    known(row),
                    new NodeSample.GpuState(
                            real(row, 1),
                            known(row),
                            known(row),
                            real(row, 1),
                            real(row, 1),
                            real(row, 1),
                            known(row),
                            known(row)),
                    List.of()));
        }
        List<NodeSample.Job> jobs = new ArrayList<>();
        while (row.hasNext()) {
            jobs.add(new NodeSample.Job(row.nextLong(), row.nextLong(), real(row, HUNDREDTHS), known(row)));
        }
        return new NodeSample(at, seconds, host, gpus, jobs, List.of(), List.of());
    }

    private static long whole(@Nullable Number value) {
        return value == null ? UNKNOWN : Math.round(value.doubleValue());
    }

    private static long hundredths(@Nullable Double value) {
        return value == null ? UNKNOWN : Math.round(value * HUNDREDTHS);
    }

    private static @Nullable Long known(PrimitiveIterator.OfLong row) {
        long value = row.nextLong();
        return value == UNKNOWN ? null : value;
    }

    private static @Nullable Double real(PrimitiveIterator.OfLong row, double scale) {
        long value = row.nextLong();
        return value == UNKNOWN ? null : value / scale;
    }

    /** Seven bits to a byte, with the sign in the lowest. */
    private static void write(ByteArrayOutputStream out, long value) {
        long rest = (value << 1) ^ (value >> 63);
        for (; rest >>> 7 != 0; rest >>>= 7) {
            out.write((int) rest | 0x80);
        }
        out.write((int) rest);
    }

    private static long read(ByteBuffer in) {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = in.get();
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return (value >>> 1) ^ -(value & 1);
            }
        }
    }
}
