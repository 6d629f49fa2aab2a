package dev.weft.bolt;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.bolt.net.Tls;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.*;
import java.security.cert.CertificateFactory;
import java.util.Base64;
import java.util.HexFormat;
import java.util.stream.Stream;

import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/// A self-signed certificate for 127.0.0.1, and its key, as PEM files. The JDK can read one, but not make one.
record Certificate(Path file, Path key) {
    private static final int SEQUENCE = 0x30;
    private static final byte[] ECDSA_WITH_SHA256 = hex("300a06082a8648ce3d040302");
    private static final byte[] VERSION_3_SERIAL_1 = hex("a003020102" + "020101");
    private static final byte[] COMMON_NAME_WEFT = hex("300f310d300b06035504030c04" + "77656674");
    private static final byte[] ALTERNATIVE_NAME_LOOPBACK = hex("a3133011300f0603551d11040830068704" + "7f000001");

    static Certificate make(Path directory, String name) throws IOException, GeneralSecurityException {
        KeyPair pair = KeyPairGenerator.getInstance("EC").generateKeyPair();
        byte[] validity =
                der(SEQUENCE, der(0x17, "200101000000Z".getBytes(UTF_8)), der(0x18, "99991231235959Z".getBytes(UTF_8)));
        byte[] body =
                der(
                        SEQUENCE,
                        VERSION_3_SERIAL_1,
                        ECDSA_WITH_SHA256,
                        COMMON_NAME_WEFT,
                        validity,
                        COMMON_NAME_WEFT,
                        pair.getPublic().getEncoded(),
                        ALTERNATIVE_NAME_LOOPBACK);
        Signature signer = Signature.getInstance("SHA256withECDSA");
        signer.initSign(pair.getPrivate());
        signer.update(body);
        byte[] signed = der(SEQUENCE, body, ECDSA_WITH_SHA256, der(0x03, new byte[1], signer.sign()));
        return new Certificate(
                Files.writeString(directory.resolve(name + ".crt"), pem("CERTIFICATE", signed)),
                Files.writeString(
                        directory.resolve(name + ".key"), pem("PRIVATE KEY", pair.getPrivate().getEncoded())));
    }

    Tls tls() throws IOException {
        return Tls.fromPem(file, key);
    }

    /// For a client that trusts this certificate only.
    SSLContext trusting() throws IOException, GeneralSecurityException {
        KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
        trusted.load(null, null);
        trusted.setCertificateEntry(
                "weft",
                CertificateFactory.getInstance("X.509")
                        .generateCertificate(new ByteArrayInputStream(Files.readAllBytes(file))));
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(trusted);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        return context;
    }

    private static String pem(String kind, byte[] bytes) {
        return "-----BEGIN %s-----\n%s\n-----END %1$s-----\n"
                .formatted(kind, Base64.getMimeEncoder().encodeToString(bytes));
    }

    /// A tag, a length and the parts.
    private static byte[] der(int tag, byte[]... parts) {
        int length = Stream.of(parts).mapToInt(part -> part.length).sum();
        var out = new ByteArrayOutputStream();
        out.writeBytes(
                hex(
                        (length < 0x80 ? "%02x%02x" : length < 0x100 ? "%02x81%02x" : "%02x82%04x")
                                .formatted(tag, length)));
        Stream.of(parts).forEach(out::writeBytes);
        return out.toByteArray();
    }

    private static byte[] hex(String digits) {
        return HexFormat.of().parseHex(digits);
    }
}
