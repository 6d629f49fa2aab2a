package dev.weft.importer.source;

import dev.weft.engine.work.Cancellation;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;

/// Everything that a query may read: the files of one folder, and those of some hosts.
public final class Sources {
    /// How long a host may keep silent.
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private final ImportDirectory directory;
    private final Set<String> allowedHosts;
    private final Duration patience;
    private final Runnable permit;

    public Sources(Path importDirectory, Set<String> allowedHosts) {
        this(importDirectory, allowedHosts, PATIENCE);
    }

    public Sources(ImportDirectory directory, Set<String> allowedHosts) {
        this(directory, allowedHosts, PATIENCE, () -> {});
    }

    Sources(Path importDirectory, Set<String> allowedHosts, Duration patience) {
        this(new ImportDirectory(importDirectory), allowedHosts, patience, () -> {});
    }

    private Sources(ImportDirectory directory, Set<String> allowedHosts, Duration patience, Runnable permit) {
        this.directory = directory;
        this.permit = permit;
        this.allowedHosts = allowedHosts;
        this.patience = patience;
    }

    /// The same, but `check` runs before any file is looked for, and may throw.
    public Sources guardedBy(Runnable check) {
        return new Sources(directory, allowedHosts, patience, check);
    }

    /// A hint for sharing work out, which costs less than [#find]. It is 0 for anything but a local file.
    public long sizeOnDisk(String address) {
        return ImportDirectory.isRemote(address) ? 0 : directory.sizeOf(address);
    }

    /// The caller must close the file. Without an `encoding` it is taken for Unicode.
    public TextFile find(String address, @Nullable String encoding, Cancellation cancellation) {
        permit.run();
        if (!ImportDirectory.isRemote(address)) {
            return directory.find(address, encoding);
        }
        WebAddress url = WebAddress.parse(address);
        url.requireAllowed(allowedHosts, url);
        Download download = new Download(url, patience, cancellation);
        try {
            download.start(allowedHosts);
            return new RemoteFile(url.toString(), download, encoding);
        } catch (IOException e) {
            download.close();
            throw TextFile.unreadable(url.toString(), e);
        } catch (RuntimeException e) {
            download.close();
            throw e;
        }
    }
}
