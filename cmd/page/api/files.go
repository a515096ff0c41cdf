package api

import (
	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/mapper/calibrate"
	"xmcplint/mapper/document"
)

type textFile struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

func (f *textFile) profile() (mapper.Profile, error) {
	if f == nil {
		return mapper.Profile{}, nil
	}
	return calibrate.Parse(f.Name, []byte(f.Text))
}

func checkProfile(file textFile) (bool, error) {
	_, err := file.profile()
	return true, err
}

type decoded struct {
	Text      string `json:"text"`
	IsUnicode bool   `json:"isUnicode"`
	IsProfile bool   `json:"isProfile"`
}

func decode(content []byte) (decoded, error) {
	source := document.NewSource("", content)
	// A listener can have the words of a profile in it too.
	isProfile := calibrate.IsFile(source.Text) && !lint.LooksLikeListener(document.Parse("", content))
	return decoded{source.Text, source.NotUnicode < 0, isProfile}, nil
}
