package dev.weft.bolt.net;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.channel.EventLoopGroup;
import io.netty.channel.IoEvent;
import io.netty.channel.IoEventLoop;
import io.netty.channel.IoRegistration;
import io.netty.channel.nio.NioIoHandle;
import io.netty.channel.nio.NioIoOps;

import org.junit.jupiter.api.Test;

import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.channels.SelectableChannel;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

class NetworkTest {
    @Test
    void aThreadOutlivesAFullHeap() throws Exception {
        EventLoopGroup threads = Network.newThread("listener");
        IoEventLoop loop = (IoEventLoop) threads.next();
        var failures = new CountDownLatch(3);
        Pipe pipe = Pipe.open();
        try (var source = pipe.source();
                var sink = pipe.sink()) {
            source.configureBlocking(false);
            loop.register(new Failing(source, failures)).get().submit(NioIoOps.READ);
            sink.write(ByteBuffer.allocate(1));
            assertThat(failures.await(30, TimeUnit.SECONDS)).isTrue();
            assertThat(loop.submit(() -> "alive").get(30, TimeUnit.SECONDS)).isEqualTo("alive");
        } finally {
            threads.shutdownGracefully(0, 0, TimeUnit.SECONDS).awaitUninterruptibly();
        }
    }

    private record Failing(SelectableChannel selectableChannel, CountDownLatch failures) implements NioIoHandle {
        @Override
        public void handle(IoRegistration registration, IoEvent event) {
            if (failures.getCount() > 0) {
                failures.countDown();
                throw new OutOfMemoryError("planted");
            }
        }

        @Override
        public void close() {}
    }
}
