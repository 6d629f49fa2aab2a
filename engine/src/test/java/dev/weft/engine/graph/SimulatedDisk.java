package dev.weft.engine.graph;

import static org.assertj.core.api.Assertions.assertThat;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.file.Disk;
import dev.weft.engine.file.DiskFile;

import org.jspecify.annotations.Nullable;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/// A directory in memory that is as unhelpful as [Disk] allows, and that can say at any moment what a crash might
/// leave.
final class SimulatedDisk implements Disk {
    private static final int SECTOR_BYTES = 512;

    enum Call {
        WRITE,
        /// Of nothing but zeros, of which a growing log makes a great many.
        WRITE_ZEROS,
        SYNC,
        CHANGE_DIRECTORY,
        SYNC_DIRECTORY
    }

    /// Told of each call before it happens, with the disk held still. The call fails if this returns false.
    volatile Predicate<Call> gate = _ -> true;

    private final SplittableRandom random;
    private final Map<String, Inode> entries = new TreeMap<>();
    private final Map<String, Inode> durableEntries = new TreeMap<>();
    private final List<Consumer<Map<String, Inode>>> pendingEntries = new ArrayList<>();
    private boolean locked;

    SimulatedDisk(long seed) {
        random = new SplittableRandom(seed);
    }

    /// What losing power now might leave.
    synchronized SimulatedDisk afterPowerLoss() {
        Map<String, Inode> kept = new TreeMap<>(durableEntries);
        pendingEntries.stream().filter(_ -> random.nextBoolean()).forEach(change -> change.accept(kept));
        SimulatedDisk image = new SimulatedDisk(random.nextLong());
        kept.forEach((name, inode) -> image.put(name, inode.afterPowerLoss()));
        return image;
    }

    /// What killing the process now leaves: everything, but no more of it durable than before.
    synchronized SimulatedDisk afterKill() {
        SimulatedDisk image = new SimulatedDisk(random.nextLong());
        Map<Inode, Inode> copies = new HashMap<>();
        Function<Inode, Inode> copy = inode -> copies.computeIfAbsent(inode, _ -> inode.copyTo(image));
        entries.forEach((name, inode) -> image.entries.put(name, copy.apply(inode)));
        durableEntries.forEach((name, inode) -> image.durableEntries.put(name, copy.apply(inode)));
        return image;
    }

    synchronized byte[] get(String name) {
        return requireNonNull(entries.get(name)).current.clone();
    }

    synchronized void put(String name, byte[] contents) {
        Inode inode = new Inode();
        inode.current = contents.clone();
        inode.durable = contents;
        entries.put(name, inode);
        durableEntries.put(name, inode);
    }

    @Override
    public synchronized DiskFile open(String name, Access access) throws IOException {
        if (access == Access.CREATE || access == Access.CREATE_STREAM) {
            Inode inode = new Inode();
            changeEntries(map -> map.put(name, inode));
        }
        Inode inode = entries.get(name);
        if (inode == null) {
            throw new NoSuchFileException(name);
        }
        return new OpenFile(inode, access == Access.CREATE_STREAM ? BLOCK_BYTES : SECTOR_BYTES);
    }

    @Override
    public synchronized List<String> list() {
        return List.copyOf(entries.keySet());
    }

    @Override
    public synchronized void rename(String from, String to) throws IOException {
        Inode inode = requireNonNull(entries.get(from));
        changeEntries(
                map -> {
                    map.remove(from);
                    map.put(to, inode);
                });
    }

    @Override
    public synchronized void delete(String name) throws IOException {
        if (entries.containsKey(name)) {
            changeEntries(map -> map.remove(name));
        }
    }

    @Override
    public synchronized void sync() throws IOException {
        pass(Call.SYNC_DIRECTORY);
        durableEntries.clear();
        durableEntries.putAll(entries);
        pendingEntries.clear();
    }

    @Override
    public synchronized @Nullable Closeable tryLock() {
        boolean taken = locked;
        locked = true;
        return taken ? null : () -> locked = false;
    }

    @Override
    public String describe(String name) {
        return "data/" + name;
    }

    private void changeEntries(Consumer<Map<String, Inode>> change) throws IOException {
        pass(Call.CHANGE_DIRECTORY);
        change.accept(entries);
        pendingEntries.add(change);
    }

    private void pass(Call call) throws IOException {
        if (!gate.test(call)) {
            throw new IOException("Input/output error");
        }
    }

    private static byte[] overwrite(byte[] file, int position, byte[] bytes) {
        byte[] result = position + bytes.length > file.length ? Arrays.copyOf(file, position + bytes.length) : file;
        System.arraycopy(bytes, 0, result, position, bytes.length);
        return result;
    }

    private final class Inode {
        byte[] current = {};
        byte[] durable = {};
        final List<UnaryOperator<byte[]>> pending = new ArrayList<>();

        /// A torn write, a dropped one and a whole one are all likely.
        byte[] afterPowerLoss() {
            double share = random.nextInt(4) / 3.0;
            byte[] kept = durable.clone();
            for (UnaryOperator<byte[]> change : pending) {
                kept = random.nextDouble() < share ? change.apply(kept) : kept;
            }
            return kept;
        }

        Inode copyTo(SimulatedDisk disk) {
            Inode copy = disk.new Inode();
            copy.current = current.clone();
            copy.durable = durable;
            copy.pending.addAll(pending);
            return copy;
        }

        void change(UnaryOperator<byte[]> change) {
            current = change.apply(current);
            pending.add(change);
        }
    }

    private final class OpenFile implements DiskFile {
        private final Inode inode;
        private final int alignment;

        OpenFile(Inode inode, int alignment) {
            this.inode = inode;
            this.alignment = alignment;
        }

        @Override
        public void read(ByteBuffer buffer, long position) {
            synchronized (SimulatedDisk.this) {
                if (position < inode.current.length) {
                    buffer.put(
                            inode.current,
                            (int) position,
                            (int) Math.min(buffer.remaining(), inode.current.length - position));
                }
            }
        }

        /// A write that fails gets part of the way, as on a full disk.
        @Override
        public void write(ByteBuffer buffer, long position) throws IOException {
            assertThat((position | buffer.remaining()) % alignment).isZero();
            byte[] bytes = new byte[buffer.remaining()];
            buffer.get(bytes);
            synchronized (SimulatedDisk.this) {
                boolean passes =
                        gate.test(Arrays.equals(bytes, new byte[bytes.length]) ? Call.WRITE_ZEROS : Call.WRITE);
                int length = passes ? bytes.length : random.nextInt(bytes.length / SECTOR_BYTES) * SECTOR_BYTES;
                // The new size may reach the disk without the data.
                inode.change(file -> overwrite(file, (int) position + length, new byte[0]));
                for (int at = 0; at < length; at += SECTOR_BYTES) {
                    int start = (int) position + at;
                    byte[] sector = Arrays.copyOfRange(bytes, at, at + SECTOR_BYTES);
                    inode.change(file -> overwrite(file, start, sector));
                }
                if (!passes) {
                    throw new IOException("No space left on device");
                }
            }
        }

        @Override
        public long size() {
            synchronized (SimulatedDisk.this) {
                return inode.current.length;
            }
        }

        @Override
        public void truncate(long size) throws IOException {
            synchronized (SimulatedDisk.this) {
                pass(Call.WRITE);
                inode.change(file -> Arrays.copyOf(file, (int) Math.min(size, file.length)));
            }
        }

        /// A sync that fails gives up on what it did not write, as Linux does.
        @Override
        public void sync() throws IOException {
            synchronized (SimulatedDisk.this) {
                boolean passes = gate.test(Call.SYNC);
                byte[] kept = passes ? inode.durable.clone() : inode.afterPowerLoss();
                for (int i = 0; passes && i < inode.pending.size(); i++) {
                    kept = inode.pending.get(i).apply(kept);
                }
                inode.durable = kept;
                inode.pending.clear();
                if (!passes) {
                    throw new IOException("Input/output error");
                }
            }
        }

        @Override
        public void close() {}
    }
}
