import pytest

from casepunct import CasepunctError
from casepunct.storage.encodings import decode

POLISH = "żaneta mieszka w łodzi i codziennie jeździ do pracy tramwajem bo się śpieszy"
RUSSIAN = "вчера мы ездили в москву и долго гуляли по старым улицам"
JAPANESE = "きのうは東京へ行ってラーメンを食べました"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (POLISH, "cp1250"),
        (POLISH, "iso8859-2"),
        *((RUSSIAN, name) for name in ("cp1251", "koi8-r", "cp866", "iso8859-5")),
        *((JAPANESE, name) for name in ("shift_jis", "euc-jp", "iso2022-jp")),
        ("我们昨天去了北京然后在老街上走了很长时间", "gbk"),
        ("我們昨天去了台北然後在老街上走了很長時間", "big5"),
        ("어제 우리는 서울에 가서 오래된 거리를 걸었습니다", "euc-kr"),
        ("אתמול נסענו לירושלים וטיילנו ברחובות הישנים", "cp1255"),
        ("dün akşam ışıkları söndürüp uzun bir yürüyüşe çıktığımız için", "cp1254"),
        ("we met at the “café…”", "cp1252"),
        ("it costs £5 now", "cp1252"),
        ("it’s a café", "cp1252"),
        ("we left", "utf-16-le"),
        ("we left the café", "utf-16-be"),
        (RUSSIAN, "utf-16-le"),
        (POLISH, "utf-8-sig"),
        ("", "utf-8"),
    ],
)
def test_a_file_is_read_rightly_and_written_back_as_it_was(text, encoding):
    found, codec = decode(raw := text.encode(encoding))
    assert (found, codec.encode(found)) == (text, raw)


def test_the_user_can_name_the_encoding():
    assert decode(RUSSIAN.encode("koi8-r"), "KOI8-R")[0] == RUSSIAN
    with pytest.raises(CasepunctError, match=r"line 2: not valid utf-8; .*--encoding"):
        decode(b"we\ncaf\xe9", "utf8")


def test_a_stray_byte_ruins_nothing_else():
    text, encoding = decode("♪ la ♪\nit’s at the ".encode() + b"caf\xe9 \x81")
    assert (text, encoding.name) == ("♪ la ♪\nit’s at the café \x81", "utf-8")
    assert encoding.doubt.startswith("line 2: ")


def test_only_a_close_call_is_doubted():
    assert "--encoding" in decode("it costs £5 now".encode("cp1252"))[1].doubt
    for text, name in [(RUSSIAN * 3, "koi8-r"), ("a café", "utf-8")]:
        assert not decode(text.encode(name))[1].doubt
