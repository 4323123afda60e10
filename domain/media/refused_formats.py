"""The files that people offer and the archive does not keep, each with what to do instead."""

import re
from typing import NamedTuple

from domain.text.messages import Message, _

_VIDEO = _("Convert it to MP4, for example with HandBrake or VLC, and add that.")
_SOUND = _("Convert it to WAV or FLAC, for example with Audacity or VLC, and add that.")
_DICTATION = _("Export it as WAV with the program that came with the recorder, and add that.")
_EXPORT_SOUND = _("Open it in the program that made it, export the sound as WAV, and add that.")
_PICTURE = _("Open it in a program for pictures, save it as JPEG, PNG or TIFF, and add that.")
_DOCUMENT = _("Open it, save or print it as PDF, and add that.")
_TEXT_FILE = _DOCUMENT.then(_("A list of entries is imported instead, and a transcript is added to its recording."))
_UNPACK = _("Unpack it, and add the files that are inside.")
_POINTER = _("It only points to other files: add those.")
_NOTHING = _("It holds no recording or picture, and can be left out.")
DOWNLOAD_FIRST = _("If it is kept in iCloud or another cloud, download it first.")


class RefusedFormat(NamedTuple):
    name: str | Message
    signature: bytes
    """A pattern for the file's first bytes; the first row that matches holds."""
    remedy: Message

    @property
    def refusal(self) -> Message:
        return _("Custode does not keep this kind of file: {name}.", name=self.name).then(self.remedy)


_Row = RefusedFormat
_ZIP = rb"PK\x03\x04"
_OLE = rb"\xd0\xcf\x11\xe0"
_TEXT = rb"(\xef\xbb\xbf)?\s*"
CAMERA_RAW = RefusedFormat(
    _("a camera's raw picture (RAW, DNG)"), rb"II\*\0....CR|IIR[OS]|MMOR|IIU\0|FUJIFILMCCD|....ftypcrx |FOVb", _PICTURE
)
# fmt: off
REFUSED_FORMATS = (
    _Row("AVI", rb"RIFF....AVI ", _VIDEO),
    _Row("MPEG (MPG, VOB)", rb"\0\0\x01[\xba\xb3]|RIFF....CDXA", _VIDEO),
    _Row("MPEG-TS (MTS, M2TS)", rb"(G.{187}){4}|(....G.{187}){4}", _VIDEO),
    _Row("FLV", rb"FLV\x01", _VIDEO),
    _Row("MXF", rb"\x06\x0e\x2b\x34", _VIDEO),
    _Row("DV", rb"\x1f\x07\0[\x3f\xbf]", _VIDEO),
    _Row("RealMedia", rb"\.RMF|\.ra\xfd", _VIDEO),
    _Row("CAF", rb"caff\0", _SOUND),
    _Row("AU", rb"\.snd", _SOUND),
    _Row("Wave64", rb"riff\x2e\x91", _SOUND),
    _Row("WavPack", rb"wvpk", _SOUND),
    _Row("Monkey's Audio (APE)", rb"MAC .\x0f", _SOUND),
    _Row("AC-3", rb"\x0b\x77", _SOUND),
    _Row("MP2", rb"\xff[\xf4\xf5\xfc\xfd]", _SOUND),
    _Row("DSS", rb"[\x02\x03]dss", _DICTATION),
    _Row("DS2", rb"[\x01-\x03](ds2|enc)", _DICTATION),
    _Row("Sony MSV/DVF", rb"MS_VOICE", _DICTATION),
    _Row("MIDI", rb"MThd", _EXPORT_SOUND),
    _Row(_("an Audacity project"), rb"SQLite format 3\0.{52}AUDY|<\?xml.{0,200}audacityproject", _EXPORT_SOUND),
    _Row(_("a shortcut to a CD's track (CDA)"), rb"RIFF....CDDA", _("Copy the CD to WAV files, and add those.")),
    _Row("GIF", rb"GIF8[79]a", _PICTURE),
    _Row("BMP", rb"BM....\0\0\0\0", _PICTURE),
    _Row("AVIF", rb"....ftyp(avi[fs]|m[is]f1.{4,36}avi[fs])", _PICTURE),
    _Row("JPEG 2000", rb"\0\0\0\x0cjP  |\xff\x4f\xff\x51", _PICTURE),
    _Row("JPEG XL", rb"\0\0\0\x0cJXL |\xff\x0a", _PICTURE),
    _Row("Photoshop (PSD)", rb"8BPS", _PICTURE),
    CAMERA_RAW,
    _Row("Word (DOCX)", _ZIP + rb".*word/(document|_rels)", _DOCUMENT),
    _Row("Excel (XLSX)", _ZIP + rb".*xl/(work|_rels)", _DOCUMENT),
    _Row("PowerPoint (PPTX)", _ZIP + rb".*ppt/(slide|pres|_rels)", _DOCUMENT),
    _Row("OpenDocument (ODT, ODS, ODP)", _ZIP + rb".{26}mimetypeapplication/vnd\.oasis", _DOCUMENT),
    _Row("Pages, Numbers, Keynote", _ZIP + rb".*Index/Document\.iwa", _DOCUMENT),
    _Row("EPUB", _ZIP + rb".{26}mimetypeapplication/epub", _DOCUMENT),
    _Row("Thumbs.db", _OLE + rb".*(C\0a\0t\0a\0l\0o\0g\0\0|2\x005\x006\0_\0)", _NOTHING),
    _Row("Word, Excel, PowerPoint (DOC, XLS, PPT)", _OLE, _DOCUMENT),
    _Row("RTF", rb"\{\\rtf", _DOCUMENT),
    _Row("PostScript", rb"%!PS|\xc5\xd0\xd3\xc6", _DOCUMENT),
    _Row("DjVu", rb"AT&TFORM", _DOCUMENT),
    _Row(_("a digitally signed envelope (P7M)"), rb"\x30.{1,5}\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x07\x02",
         _UNPACK),
    _Row("ZIP", rb"PK(\x03\x04|\x05\x06)", _UNPACK),
    _Row("RAR", rb"Rar!\x1a", _UNPACK),
    _Row("7-Zip", rb"7z\xbc\xaf", _UNPACK),
    _Row("TAR, GZIP", rb"\x1f\x8b|.{257}ustar", _UNPACK),
    _Row(_("an iCloud placeholder"), rb"bplist00.{0,200}NSURL", DOWNLOAD_FIRST),
    _Row(_("a playlist"), _TEXT + rb"(#EXTM3U|\[playlist\]|ffconcat|<\?wpl|(?i:<asx)|<\?xml.{0,99}<playlist)",
         _POINTER),
    _Row(_("a shortcut"), rb"L\0\0\0\x01\x14\x02\0|book\0\0\0\0mark|.{0,200}\[InternetShortcut\]|\[Desktop Entry\]"
         rb"|bplist00...SURL|<\?xml.{0,300}<key>URL<|\{.{0,300}\"doc_id\"", _POINTER),
    _Row(_("a Mac's or an iPhone's own notes (.DS_Store, ._, AAE)"),
         rb"\0\0\0\x01Bud1|\0\x05\x16\x07|<\?xml.{0,300}<key>adjustment", _NOTHING),
    _Row(_("a transcript (WebVTT, SRT, ELAN)"), _TEXT + rb"(WEBVTT|\d+\s+[\d:,.]+ -->|<.{0,300}ANNOTATION_DOCUMENT)",
         _("Add the recording first, and then give it this transcript.")),
    _Row("SVG", _TEXT + rb"(?!.{0,999}<html)(<[?!].{0,999})?<svg", _PICTURE),
    _Row(_("a web page (HTML)"), _TEXT + rb"(<[?!].{0,999})?<(?i:!doctype html|html|head|body|script)", _DOCUMENT),
    _Row(_("plain text"), rb"\xff\xfe|\xfe\xff|[^\0-\x08\x0e-\x19]+\Z", _TEXT_FILE),
    _Row(_("a program"), rb"MZ|\x7fELF", _NOTHING),
)
# fmt: on


def refused_format(head: bytes) -> RefusedFormat | None:
    return next((each for each in REFUSED_FORMATS if re.match(each.signature, head, re.DOTALL)), None)
